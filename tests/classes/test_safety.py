"""What a pupil, or a stranger, cannot do or see."""

import re

import pytest
from django.contrib.auth.models import User

from game.classes import urls as class_urls
from game.classes.models import Pupil
from game.models import Game, Holder, Player
from game.play import private_links
from game.play.urls import _of_a_game
from tests.classes.room import Room, a_set
from tests.support.people import Person
from tests.support.stored import age, finish, read

pytestmark = pytest.mark.django_db

# These come from the routes themselves, so a new route is tested without being listed here.
GAME_ROUTES = [str(route.pattern) for route in _of_a_game]
CLASS_ROUTES = [str(route.pattern) for route in class_urls._of_a_class]
PUPILS_ACTIONS = {"token/", "back/", "rematch/"}
PUPILS_GAME_ROUTES = {"", "record.json", "ending/", "review/", "again/", *PUPILS_ACTIONS}
PUPILS_CLASS_ROUTES = {"", "join/", "ask/", "leave/", "teacher/", "card/"}
# Setting homework is a POST to the first of these, which `test_year` tries as a pupil.
PUPILS_CLASS_ROUTES |= {"homework/", "homework/list/", "homework/progress/"}


def everything(room):
    rows = [list(model.objects.order_by("pk").values()) for model in (Pupil, Player, Holder)]
    return (
        vars(room.row) | {"_state": None},
        rows,
        list(Game.objects.order_by("pk").values("status", "series__hold")),
    )


def statuses(person, path, **fields):
    return {person.get(path).status_code, person.post(path, fields).status_code} - {405}


@pytest.mark.parametrize("route", sorted(set(CLASS_ROUTES) - PUPILS_CLASS_ROUTES))
def test_only_the_teacher_has_her_powers(route):
    room = Room("Ana", "Ben").start()
    ben = room.id_of("Ben")
    for person in (room["Ana"], Person(), Room().teacher):
        before = everything(room)
        assert statuses(person, room.path + route, pupil=ben, beside=ben, name="Rude") == {403}
        assert everything(room) == before


def test_a_teacher_cannot_reach_the_pupils_of_another_class():
    ours, theirs = Room("Ana").start(), Room("Ben").start()
    before, ana, ben = everything(theirs), ours.id_of("Ana"), theirs.id_of("Ben")
    for action in ("rename", "remove", "stand-in", "share", "merge", "void", "gone"):
        assert ours.warnings(action, pupil=ben, beside=ana, into=ana, name="Rude")
    assert everything(theirs) == before


@pytest.mark.parametrize("route", GAME_ROUTES)
def test_a_pupil_has_no_power_over_any_seat(route):
    room = Room("Ana", "Ben").start()
    game = room.game_of("Ana")
    age(game, minutes=10)  # Whoever is on turn is overdue, and everybody is away.
    neighbour, other_table = room[read(game).seat(2).name], room.add("Caro")
    before = everything(room)
    for person in (neighbour, other_table):
        person.post(f"/g/{game}/{route}", {"seat": 1, "name": "Rude", "answer": "yes"})
    assert everything(room) == before
    assert read(game).request is None


@pytest.mark.parametrize("route", sorted(set(GAME_ROUTES) - PUPILS_GAME_ROUTES))
def test_a_pupil_is_told_that_the_teacher_manages_the_seats(route):
    room = Room("Ana", "Ben").start()
    game = room.game_of("Ana")
    for person in (room["Ana"], room.add("Caro")):
        response = person.post(f"/g/{game}/{route}", {"seat": 1}, follow=True)
        assert "only the teacher can do that" in response.text


def test_a_pupil_cannot_rename_themselves():
    """Otherwise a name that the teacher has taken off the wall would come straight back."""
    room = Room("Ana", "Ben").start()
    game = room.game_of("Ana")
    (seat,) = room["Ana"].seats(game)
    for route in GAME_ROUTES:
        room["Ana"].post(f"/g/{game}/{route}", {"seat": seat, "name": "Rude"})
    assert room.tables() == [["Ana", "Ben"]]


def test_a_pupils_page_offers_nothing_that_is_the_teachers():
    room = Room("Ana", "Ben").start()
    game = room.game_of("Ana")
    page = room["Ana"].get(f"/g/{game}/").text
    page += room["Ana"].get(f"/g/{finish(game).code}/ending/").text
    page += room.add("Caro").get(f"/g/{game}/").text
    offered = {route for route in GAME_ROUTES if route and f"/g/{game}/{route}" in page}
    assert offered == PUPILS_ACTIONS
    assert "/seat/" not in page


def test_a_seats_private_link_does_not_work_in_a_class():
    room = Room("Ana", "Ben").start()
    game = read(room.game_of("Ana"))
    token = private_links.path_for(game, game.seat(1)).partition("#")[2]
    assert room.add("Caro").claims(game.code, token) == 403


def test_typing_another_pupils_name_does_not_take_their_seat():
    room = Room("Ana", "Ben").start()
    game = room.game_of("Ana")
    room.post(room["Ana"], "leave")
    assert room.join(impostor := Person(), "Ana").status_code == 302
    assert impostor.seats(game) == []
    room.post(asker := Person(), "ask", name="Ben")
    assert asker.get(f"/g/{game}/").status_code == 404


@pytest.mark.parametrize("route", GAME_ROUTES)
def test_a_stranger_sees_nothing_of_a_game(route):
    room = Room("Ana", "Ben").start()
    game = finish(room.game_of("Ana")).code
    for stranger in (Person(), Room("Eva")["Eva"]):
        assert statuses(stranger, f"/g/{game}/{route}") == {404}


def test_the_class_and_the_host_see_a_game():
    room = Room("Ana", "Ben").start()
    host, clerk, backend = Person(), Person(), "django.contrib.auth.backends.ModelBackend"
    host.force_login(User.objects.create_superuser("host"), backend)
    clerk.force_login(User.objects.create_user("clerk", is_staff=True), backend)
    people = (room.teacher, room.add("Caro"), host, clerk)
    seen = [person.get(f"/g/{room.game_of('Ana')}/").status_code for person in people]
    assert seen == [200, 200, 200, 404]


def test_no_page_of_a_pupils_leads_to_the_answers_or_names_another_table():
    set_id = a_set()
    room = Room("Ana", questions=set_id)
    pages = [room["Ana"].get(room.path).text]
    room.start().add("Zebedee")
    game = room.game_of("Ana")
    pages += [Person().get(room.path).text, room["Ana"].get(f"/g/{game}/").text]
    assert len(re.findall(r"yes \d", "".join(pages))) == 1  # An option of the question on show.
    finish(game)
    paths = [f"/g/{game}/{route}" for route in GAME_ROUTES]
    paths += ["/", "/new/", "/questions/", "/classes/", f"/new/length/?after={game}"]
    pages += [room["Ana"].get(path, follow=True).text for path in paths]
    secrets = (set_id, room.row.deck_id, room.private_token(), "Zebedee")
    assert [secret for secret in secrets if secret in "".join(pages)] == []


def test_the_wall_never_shows_a_mistake():
    room = Room("Ana", "Ben", questions=a_set()).start()
    _, question = room.answer("Ana", "never")
    wall = room.teacher.get(room.path).text
    assert question not in wall
    assert question.replace("Ask", "never") not in wall


def test_a_shared_tablet_offers_the_next_class_no_name_and_no_seat():
    first = Room("Zebedee", "Ben").start()
    tablet, game, second = first["Zebedee"], first.game_of("Ben"), Room()
    for path in ("/", "/new/", second.path):
        page = tablet.get(path).text
        assert ("Zebedee" in page, game in page) == (False, False)
    second.add("Caro", tablet)
    assert (first.game_of(tablet), tablet.get(f"/g/{game}/").status_code) == (None, 404)


def test_a_name_from_an_ordinary_game_is_not_offered_in_a_class():
    (tablet := Person()).create(name="Zebedee")
    assert "Zebedee" not in tablet.get(Room().path).text


def test_the_end_of_a_lesson_signs_every_device_out():
    room = Room("Zebedee", "Ben").start()
    game = room.game_of("Ben")
    room.does("end")
    assert room["Ben"].get(f"/g/{game}/").status_code == 404
    assert room.path not in room["Ben"].get("/").text
    assert "Zebedee" not in room["Zebedee"].get(room.path).text
    assert 'id="class-list"' in room.does("open")["Zebedee"].get(room.path).text
    assert len(room.report()["pupils"]) == 2


def test_names_stay_text_on_every_page():
    name = "<i>A</i>"
    room = Room(name, "Ben", title=name, questions=a_set())
    pages = [room.teacher.get(room.path), room[name].get(room.path)]
    pages.append(room.join(Person(), name, check_names="on"))
    room.start().answer("Ben", "no")
    pages += [room.teacher.get(room.path + page) for page in ("", "report/", "delete/")]
    pages += [room.teacher.get("/"), room[name].get("/")]
    assert [(name in page.text, "&lt;i&gt;A" in page.text) for page in pages] == [(False, True)] * 8
