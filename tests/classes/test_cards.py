"""A pupil's card, at school and at home."""

import pytest
from django.db.models import F

from game.classes.models import CardHolder, Classroom, Dismissal, Pupil
from game.classes.services import cards, deletion, devices
from tests.classes.room import Room, a_set
from tests.support.people import Person
from tests.support.stored import read

pytestmark = pytest.mark.django_db


def held(room, device):
    game = read(room.game_of(device))
    return sorted(game.seat(number).name for number in device.seats(game.code))


def next_morning():
    Classroom.objects.update(changed_at=F("changed_at") - devices.SCHOOL_DAY)
    Pupil.objects.update(signed_in_at=F("signed_in_at") - devices.SCHOOL_DAY)
    cards.end_the_day()


def test_a_card_joins_the_lesson_even_through_a_closed_door():
    room, tablet = Room().paste("Ana\nBen").does("close"), Person()
    assert [room.scan(tablet, "Ana").url for _ in range(2)] == [room.path] * 2
    assert "You're in!" in tablet.get(room.path).text
    assert room.start().tables() == [["Ana", "Robot"]]


def test_a_card_replaces_a_dead_tablet_and_leaves_a_sharer_on_hers():
    room, spare = Room("Ana+Ben").start(), Person()
    room.scan(spare, "Ana")
    assert room.game_of(spare) == room.game_of("Ben")
    assert (held(room, spare), held(room, room["Ben"])) == (["Ana"], ["Ben"])


def test_a_card_on_a_tablet_that_is_in_use_throws_nobody_off_unasked():
    room = Room("Ana+Ben").paste("Caro\nDani")
    tablet = room["Ana"]
    assert 'id="share"' in room.scan(tablet, "Caro", check="on").text
    room.post(tablet, "card", where="class", alone="false")
    assert held(room.start(), tablet) == ["Ana", "Ben", "Caro"]
    assert room.scan(tablet, "Dani").status_code == 409
    assert held(room, tablet) == ["Ana", "Ben", "Caro"]
    room.post(tablet, "card", where="class", alone="true")
    assert (held(room, tablet), room.present()) == (["Dani"], ["Dani"])


def test_a_voided_card_stops_working_everywhere_and_the_new_one_works():
    room, finder = Room().paste("Ana\nBen"), Person()
    old, bens = room.card_of("Ana"), room.card_of("Ben")
    room.scan(finder, "Ana")
    game = room.start().game_of(finder)
    room.does("void", pupil=room.id_of("Ana"))
    assert finder.get(f"/g/{game}/").status_code == 404
    assert "Your card no longer works" in finder.get(room.path).text
    assert [room.post(finder, "card", token=one).status_code for one in (old, "")] == [403, 403]
    room.scan(ana := Person(), "Ana")
    assert (room.game_of(ana), room.card_of("Ben")) == (game, bens)


def test_a_card_is_nothing_but_a_card():
    room, child = Room().paste("Ana"), Person()
    card, others = room.card_of("Ana"), Room().paste("Ana").card_of("Ana")
    assert room.post(child, "teacher", token=card).status_code == 403
    for wrong in (others, room.private_token(), card[:-1], "ñ"):
        assert room.post(child, "card", token=wrong).status_code == 403
    assert room.scan(room.teacher, "Ana").status_code == 409
    assert room.present() == []
    link = f"{room.path}card/#{card}"
    assert child.post("/find/", {"code": f"http://old-address{link}"}).url == link


def test_a_card_at_home_makes_nobody_present_and_the_child_taps_their_name_at_school():
    room, home = Room().paste("Ana").does("end"), Person()
    assert 'id="nothing"' in home.get(room.scan(home, "Ana").url).text
    assert room.does("open").present() == []
    assert room.tap(Person(), "Ana").status_code == 302
    room.start().does("end")
    assert "Ana" in home.get(f"{room.path}card/").text


def test_homework_makes_nobody_present_and_outlasts_a_lesson():
    room, home = Room(questions=a_set()).paste("Ana").does("homework", goal=3), Person()
    game = home.get(room.scan(home, "Ana").url).url
    assert (game[:3], room.present()) == ("/g/", [])
    assert room.tap(Person(), "Ana").status_code == 302
    room.start().does("end")
    assert home.get(game).status_code == 200
    room.does("void", pupil=room.id_of("Ana"))
    assert home.get(game).status_code == 404


def test_a_child_with_homework_is_asked_during_a_lesson_where_they_are():
    room, device = Room("Ana", questions=a_set()).start().does("homework", goal=3), Person()
    page = device.get(room.scan(device, "Ana", check="on").url).text
    assert ('id="in-class"' in page, 'id="homework"' in page) == (True, True)
    assert held(room, room["Ana"]) == ["Ana"]
    room.post(device, "card", where="class")
    assert held(room, device) == ["Ana"]


def test_a_twins_card_takes_the_other_twins_homework_off_the_family_tablet():
    room, home = Room(questions=a_set()).paste("Ana\nBen").does("homework", goal=3), Person()
    games = [home.get(room.scan(home, name).url).url for name in ("Ana", "Ben")]
    assert [home.get(game).status_code for game in games] == [404, 200]


def test_a_card_that_joined_a_lesson_which_was_never_ended_has_left_it_by_morning():
    room, home = Room("Ana", "Ben").start(), Person()
    game = room.game_of("Ana")
    room.scan(home, "Ana")
    next_morning()
    assert (room.present(), home.get(f"/g/{game}/").status_code) == (["Ben"], 404)
    assert room.tap(room["Ana"], "Ana").status_code == 302
    assert room.game_of("Ana") == game


def test_the_end_of_a_lesson_leaves_no_card_on_a_school_tablet():
    room, tablet = Room().paste("Zebedee"), Person()
    room.scan(tablet, "Zebedee")
    room.start().does("end")
    pages = (tablet.get(path).text for path in ("/", room.path, f"{room.path}card/"))
    assert not any("Zebedee" in page for page in pages)
    assert room.post(tablet, "card", where="home").status_code == 403


def test_deleting_a_class_leaves_no_row_about_its_devices():
    room = Room("Ana")
    room.scan(Person(), "Ana")
    assert (CardHolder.objects.count(), Dismissal.objects.count()) == (1, 1)
    room.post(room.teacher, "delete")
    deletion.finish_deletions()
    assert (CardHolder.objects.count(), Dismissal.objects.count()) == (0, 0)
