"""A deleted class is gone at once, and leaves nothing behind."""

import sys
from importlib import import_module

import pytest
from django.apps import apps

from game.classes.services.deletion import finish_deletions
from game.models import Game
from game.questions.models import QuestionSet
from tests.classes.room import Room, a_set
from tests.support.classes import scripted_class
from tests.support.server import run
from tests.support.waiting import until


def titled(title, browser=""):
    made = QuestionSet.objects.filter(code=a_set())
    made.update(title=title, search_title=title.lower(), browser=browser)


def titles():
    return list(QuestionSet.objects.order_by("pk").values_list("title", flat=True))


@pytest.mark.django_db
def test_it_is_gone_for_everybody_before_any_game_is_erased(admin_client):
    room = Room("Zebedee", title="Owls").start()
    game, pk = Game.objects.get(), room.row.pk
    room.does("delete")
    assert Game.objects.exists()
    for person in (room.teacher, room["Zebedee"], admin_client):
        for path in (room.path, f"/g/{game.code}/", f"/g/{game.code}/record.json"):
            assert person.get(path).status_code == 404
    pages = ["", "game/game/", f"game/game/{game.pk}/change/", f"classes/classroom/{pk}/change/"]
    for path in ["/", "/desk/", *(f"/admin/{one}" for one in [*pages, "classes/classroom/"])]:
        person = admin_client if "admin" in path else room.teacher
        text = person.get(path, follow=True).text
        assert [word for word in ("Zebedee", "Owls", game.code) if word in text] == [], path
    finish_deletions()
    assert not Game.objects.exists()


def test_a_deletion_that_is_killed_finishes_by_itself(new_server):
    server = new_server()

    def count(table):
        with server.sqlite() as database:
            return database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]

    with scripted_class(server.url, questions="times") as room:
        seeding = sys.executable, "-m", "benchmarks.seed_year", room.fill(30).code, "10"
        run(*seeding, **server.settings).check_returncode()
        games = count("game_game")
        room.teacher.post(f"/c/{room.code}/delete/")
        until(lambda: count("game_game") < games, "the first games to go")
        server.stop()
        assert count("game_game") > 0
        server.start()
        assert room.teacher.get(f"/c/{room.code}/report.json").status_code == 404
        until(lambda: not count("classes_classroom"), "the deletion to finish")
        assert [count(table) for table in ("game_game", "game_series", "classes_pupil")] == [0] * 3


@pytest.mark.django_db
def test_no_set_of_the_most_missed_keeps_a_deleted_classs_title():
    room, namesake = Room("Ana", title="Owls", questions=a_set()).start(), Room(title="Owls")
    room.answer("Ana", "no")
    room.does("practise")
    for one, title in ((room, "Las más falladas: Owls"), (namesake, "Most missed: Owls")):
        titled(title, one.row.browser)  # As the last release named them.
    room.does("delete")
    assert titles() == ["Words", "Most missed", "Las más falladas", "Most missed: Owls"]


@pytest.mark.django_db
def test_the_upgrade_takes_the_titles_of_classes_that_were_deleted_earlier():
    Room(title="Owls")
    for title in ("Most missed: Owls", "Most missed: Larks", "Larks"):
        titled(title)
    import_module("game.classes.migrations.0009_fill_lessons").forget_deleted_titles(apps, None)
    assert titles() == ["Most missed: Owls", "Most missed", "Larks"]
