"""Deleting a class, pruning, and the admin panel."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.contrib.auth.models import Permission
from django.core.management import call_command
from django.utils import timezone

from game.classes.models import Classroom
from game.classes.services.deletion import finish_deletions
from game.models import Game, Holder, Move, Player
from game.questions.models import Deck, QuestionSet
from tests.classes.room import Room, a_set
from tests.support.panel import confirmation, listed
from tests.support.people import Person
from tests.support.stored import age, finish

pytestmark = pytest.mark.django_db

LIST = "/admin/classes/classroom/"


def busy_room(**choices):
    """A class that has a row in every table: two rounds, a rematch, and a device that is asking."""
    room = Room("Ángel", "Ben", questions=a_set(), board="small", **choices).start()
    room["Ben"].does(finish(room.game_of("Ben")).code, "rematch")
    room.start().post(Person(), "ask", name="Ben")
    return room


def models_with_rows():
    models = [*apps.get_app_config("classes").get_models(), Game, Player, Holder, Move, Deck]
    return [model for model in models if model.objects.exists()]


def leave_idle(room, days):
    Classroom.objects.filter(code=room.code).update(changed_at=timezone.now() - timedelta(days))
    for game in room.row.games():
        age(game, days=days)


def test_one_action_deletes_a_class_with_all_its_names_and_answers():
    room = busy_room()
    QuestionSet.objects.all().delete()
    assert room.teacher.get(f"{room.path}delete/").status_code == 200  # This only asks.
    assert len(models_with_rows()) == 12
    assert [room.post(room.teacher, "delete").url for _ in range(2)] == ["/", "/"]
    finish_deletions()
    assert models_with_rows() == []
    assert "find that class" in room["Ben"].get(room.path).text


def test_deleting_a_class_leaves_other_classes_games_and_its_set():
    doomed, kept, ordinary = busy_room(), Room("Eva").start(), Person().create()
    doomed.does("delete")
    finish_deletions()
    assert {game.code for game in Game.objects.all()} == {kept.game_of("Eva"), ordinary}
    assert Deck.objects.get() == QuestionSet.objects.get().deck


def test_prune_deletes_an_idle_class_whole(capsys):
    leave_idle(busy_room(), 31)
    QuestionSet.objects.update(used_at=timezone.now() - timedelta(31))
    for flags, verb, models in ((["--dry-run"], "Would delete", 12), ([], "Deleted", 0)):
        call_command("prune", "--days=30", *flags)
        counts = ["3 game(s)", "1 class(es)", "1 question set(s)"]
        assert capsys.readouterr().out.splitlines() == [f"{verb} {count}." for count in counts]
        assert len(models_with_rows()) == models


@pytest.mark.parametrize("sign_of_life", [lambda it: it.answer("Ben"), lambda it: it.does("close")])
def test_prune_keeps_every_game_of_a_class_that_is_in_use(sign_of_life):
    room = busy_room()
    leave_idle(room, 31)
    sign_of_life(room)
    before = room.report()
    call_command("prune", "--days=30")
    assert (Game.objects.count(), room.report()) == (3, before)


@pytest.mark.parametrize("typed", ["angel", "MATEMATICAS", "ben mate", "{code}", "http://x{path}"])
def test_the_host_finds_a_class(admin_client, typed):
    room, _ = Room("Ángel", "Ben", title="Matemáticas"), Room("Ben", title="Art")
    assert listed(admin_client, LIST, q=typed.format(**vars(room))) == [room.code]


def test_the_host_sees_a_classs_names_and_games_and_cannot_change_it(admin_client):
    room = busy_room(title="<i>4B</i>")
    url = f"{LIST}{room.row.pk}/change/"
    page = admin_client.get(url).text
    assert all(f"/admin/game/game/{game.pk}/change/" in page for game in Game.objects.all())
    assert ("Ángel" in page, "<i>4B" in page + admin_client.get(LIST).text) == (True, False)
    assert admin_client.post(url, {"title": "Other"}).status_code == 403


def test_the_host_deletes_classes(admin_client):
    ids = [busy_room().row.pk for _ in range(2)]
    QuestionSet.objects.all().delete()
    admin_client.post(LIST, confirmation(admin_client, LIST, _selected_action=ids))
    finish_deletions()
    assert models_with_rows() == []


def test_deleting_needs_its_own_permission(client, django_user_model):
    url = f"{LIST}{Room().row.pk}/delete/"
    clerk = django_user_model.objects.create(username="clerk", is_staff=True)
    client.force_login(clerk, "django.contrib.auth.backends.ModelBackend")
    for action, status in (("view", 403), ("delete", 302)):
        clerk.user_permissions.add(Permission.objects.get(codename=f"{action}_classroom"))
        assert client.post(url, {"post": "yes"}).status_code == status


def test_a_class_goes_on_when_the_host_deletes_a_tables_game(admin_client):
    room = Room("Ana+Ben", "Caro+Dani", questions="times").start()
    game = Game.objects.get(code=room.game_of("Ana"))
    admin_client.post(f"/admin/game/game/{game.pk}/delete/", {"post": "yes"})
    assert (room.tables(), room.game_of("Ana")) == ([["Caro", "Dani"]], None)
    assert room.teacher.get(room.path).status_code == 200
    assert len(room.report()["pupils"]) == 4
    assert len(room.start().tables()) == 2


@pytest.mark.parametrize("action", ["link", "name"])
def test_the_panel_leaves_a_classs_seats_and_names_to_its_teacher(admin_client, action):
    """A seat's link would not work there, and a new name would not reach the wall or the report."""
    game = Game.objects.get(code=Room("Ana", "Ben").start().game_of("Ana"))
    url = f"/admin/game/game/{game.pk}/seats/1/{action}/"
    assert url not in admin_client.get(f"/admin/game/game/{game.pk}/change/").text
    assert admin_client.post(url, {"name": "Other"}).status_code == 404
