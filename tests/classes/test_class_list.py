"""The class list: making it, joining from it, and mending it."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game.classes import animals
from game.classes.models import MOST_PUPILS, Classroom, Pupil, WrongNumber
from game.classes.services import door
from tests.classes.room import Room, a_set
from tests.support.people import Person
from tests.support.stored import at_once, read

pytestmark = pytest.mark.django_db


def number_on(room):
    shown = re.findall(r'id="class-number".*?</b>', room.teacher.get(room.path).text, re.DOTALL)
    return "".join(re.findall(r"\d", "".join(shown)))


def lapse():
    Classroom.objects.update(number_lapses_at=timezone.now())


def stood_in(game):
    return [seat.name for seat in read(game).seats if seat.robot_throws]


def test_a_pasted_list_is_in_the_report_and_pasting_it_again_adds_only_what_is_new():
    room = Room().paste("Name\n1. Ana\n2. Ben\n3. Ana")
    assert "Added 3 pupils. Not taken for a name: Name." in room.teacher.get(room.path).text
    room.paste("Ana\nben\nAna\nCaro")
    assert [pupil["name"] for pupil in room.report()["pupils"]] == ["Ana", "Ben", "Ana", "Caro"]
    assert room.warnings("start") == ["Nobody has joined yet."]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("\n \n", "Type or paste"),
        ("Ana\n" + "Ben " * 11, "up to 40 characters"),
        ("Ana\nB\aen", "hidden characters"),
        ("Ana\n" * 121, "That list is longer"),
        ("Ana\n" * 120, "This class is full"),
        ("Ana, Ben, Caro\nDani, Eva, Fay", "which of these columns"),
    ],
    ids=range(6),
)
def test_a_refused_list_adds_nobody_and_comes_back_with_the_reason(text, reason):
    room = Room("Zoe")
    page = room.post(room.teacher, "pupils", names=text)
    assert (page.status_code, reason in page.text, text in page.text) == (400, True, True)
    assert room.names() == ["Zoe"]


def test_every_pupil_of_a_full_class_has_a_drawn_animal_of_their_own(settings):
    room = Room("Ana", "Ben")
    room.does("remove", pupil=room.id_of("Ana")).paste("\n".join(f"P{n}" for n in range(119)))
    assert len({pupil.animal for pupil in room.row.pupils.all()}) == MOST_PUPILS
    drawings = (settings.BASE_DIR / "static/img/animals.svg").read_text()
    assert tuple(re.findall(r'id="(\w+)"', drawings)) == animals.PICTURES


def test_children_tap_their_names_and_only_those_with_a_device_are_dealt_in():
    room, tablet, phone = Room(size=4).paste("Ana\nBen\nCaro\nDani\nEva"), Person(), Person()
    room.tap(tablet, "Ana", "Ben")
    room.tap(tablet, "Caro")
    assert (room.tap(phone, "Ana").status_code, room.tap(phone, "Dani").status_code) == (409, 302)
    assert room.start().tables() == [["Ana", "Ben", "Caro", "Dani"]]
    assert len(tablet.seats(room.game_of(tablet))) == 3
    assert room.tap(tablet, "Eva").status_code == 409  # She would need a table of her own.


def test_nobody_taps_a_pupil_of_another_class_or_through_a_closed_door():
    room, other = Room().paste("Ana"), Room().paste("Ben")
    assert room.post(Person(), "join", pupil=other.id_of("Ben")).status_code == 409
    assert room.post(Person(), "join", pupil="x").status_code == 400
    assert room.does("close").tap(Person(), "Ana").status_code == 409
    assert room.present() + other.present() == []


@pytest.mark.django_db(transaction=True)
def test_two_devices_at_once_make_one_child():
    room = Room().paste("Ana")
    assert sorted(at_once(3, lambda _: room.tap(Person(), "Ana").status_code)) == [302, 409, 409]
    at_once(3, lambda _: room.join(Person(), "Ben", check_names="on"))
    at_once(3, lambda _: room.post(room.teacher, "pupils", names="Caro"))
    assert room.names() == ["Ana", "Ben", "Caro"]


# The lesson's number


def test_the_number_leads_to_the_class_until_the_door_closes():
    room = Room("Ana")
    number = number_on(room)
    assert (len(number), number_on(room.start())) == (8, number)
    for typed in (number, f" {number[:4]} - {number[4:]}"):
        assert Person().post("/find/", {"code": typed}).url == room.path
    assert number_on(room.does("close")) == ""
    assert number_on(room.does("open")) not in {"", number}
    assert Person().post("/find/", {"code": number}).status_code == 400


def test_the_names_lapse_with_the_number_and_only_the_teacher_brings_them_back():
    room = Room().paste("Zebedee")
    number = number_on(room)
    assert "Zebedee" in Person().get(room.path).text
    assert room.row.number_lapses_at <= timezone.now() + timedelta(hours=2)
    lapse()
    assert "Show a new number" in room.teacher.get(f"{room.path}?parts").text
    pages = [Person().get(room.path), Person().get(f"{room.path}?share")]
    pages += [room.tap(Person(), "Zebedee"), Person().post("/find/", {"code": number})]
    assert [(page.status_code, "Zebedee" in page.text) for page in pages] == [
        (status, False) for status in (200, 200, 409, 400)
    ]
    assert number_on(room) not in {"", number}
    assert "Zebedee" in Person().get(room.path).text


def test_wrong_numbers_stop_a_browser_long_before_they_stop_its_school(monkeypatch):
    monkeypatch.setattr(door, "WRONG_FROM_AN_ADDRESS", 12)
    number, guesser = number_on(Room()), Person()

    def tries(person, code):
        return person.post("/find/", {"code": code}).status_code

    assert [tries(guesser, "00000000") for _ in range(13)] == [400] * 10 + [429] * 3
    assert (tries(guesser, number), tries(Person(), number)) == (429, 302)
    assert [tries(Person(), "00000000") for _ in range(3)] == [400, 400, 429]
    WrongNumber.objects.update(created_at=timezone.now() - door.PERIOD)
    assert tries(guesser, number) == 302
    door.forget_wrong_numbers()
    assert not WrongNumber.objects.exists()


# Typed names


def test_a_name_that_differs_by_an_accent_takes_nobodys_marks_unasked():
    room = Room().paste("Marta Peña")
    assert 'id="look-alike"' in room.join(Person(), "Marta Pena", check_names="on").text
    assert room.present() == []
    room.add("Marta Pena")
    assert (room.names(), room.present()) == (["Marta Peña", "Marta Pena"], ["Marta Pena"])


@pytest.mark.parametrize(
    ("answer", "names"), [({"listed_as": "José"}, ["José"]), ({"is_new": "on"}, ["José", "jose"])]
)
def test_a_child_says_whether_a_look_alike_is_theirs(answer, names):
    room = Room().paste("José")
    room.join(Person(), "jose", check_names="on", **answer)
    assert (room.names(), room.present()) == (names, names[-1:])


def test_changing_the_names_forgets_a_typo_and_nothing_of_the_teachers():
    room = Room("Typo", "Rude", "Late").paste("Listed")
    room.tap(listed := Person(), "Listed")
    room.does("rename", pupil=room.id_of("Rude"), name="Ana")
    for device in (room["Typo"], room["Rude"], listed):
        room.post(device, "leave", while_waiting="on")
    room.does("close").post(room["Late"], "leave", while_waiting="on")
    assert room.present() == ["Ana", "Late"]
    for device in (room["Rude"], room["Late"]):
        assert 'id="leave"' not in device.get(room.path).text
        room.post(device, "leave")
    assert (room.names(), room.present()) == (["Ana", "Late", "Listed"], [])


# What the teacher does to one pupil


def test_a_spare_tablet_for_one_sharer_leaves_the_other_on_hers():
    room, spare = Room("Ana+Ben").start(), Person()
    room.post(spare, "ask", pupil=room.id_of("Ana"))
    request = room.row.requests.get()
    room.does("grant", request_id=request.pk, pupil=request.pupil_id)
    game = read(room.game_of("Ben"))
    held = [[game.seat(n).name for n in one.seats(game.code)] for one in (spare, room["Ben"])]
    assert held == [["Ana"], ["Ben"]]


def test_whoever_is_removed_refused_or_moved_is_told_why_until_the_lesson_ends():
    room, asker = Room("Ana", "Ben", "Caro", size=3).start(), Person()
    room.post(asker, "ask", name="Ana")
    room.does("refuse", request_id=room.row.requests.get().pk)
    room.does("remove", pupil=room.id_of("Ana"))
    room.does("share", pupil=room.id_of("Ben"), beside=room.id_of("Caro"))
    reasons = {asker: "said no", room["Ana"]: "off the class list", room["Ben"]: "has moved"}
    assert all(reason in device.get(room.path).text for device, reason in reasons.items())
    room.does("end")
    assert not any(reason in device.get(room.path).text for device, reason in reasons.items())


def test_robot_stands_in_across_rounds_until_the_pupil_is_back():
    room = Room("Ana", "Ben").start()
    room.does("stand-in", pupil=room.id_of("Ana")).start().start()
    assert stood_in(room.game_of("Ben")) == ["Ana"]
    room["Ana"].does(room.game_of("Ana"), "back")
    assert stood_in(room.start().game_of("Ben")) == []


@pytest.mark.parametrize("way_back", [["returned"], ["end", "open"]])
def test_a_child_who_has_gone_for_the_day_keeps_their_results_and_is_not_dealt_in(way_back):
    room = Room("Ana", "Ben", questions=a_set()).start()
    name, _ = room.answer("Ana")
    (other,), pupil = {"Ana", "Ben"} - {name}, room.id_of(name)
    room.does("gone", pupil=pupil)
    assert stood_in(room.game_of(other)) == [name]
    assert "gone for the day" in room[name].get(room.path).text
    assert room.tap(Person(), name).status_code == 409
    assert room.start().tables() == [[other, "Robot"]]
    assert {one["name"]: one["correct"] for one in room.report()["pupils"]}[name] == 1
    for action in way_back:
        room.does(action, pupil=pupil)
    assert room.tap(Person(), name).status_code == 302


def test_merging_adds_up_two_lines_and_the_child_plays_on_where_they_are():
    room = Room("Ana", questions=a_set()).start()
    room.answer("Ana")
    room.add("Anna")
    room.answer("Anna", "no")
    old, new = room.game_of("Ana"), room.game_of("Anna")
    assert room.warnings("merge", pupil=room.id_of("Ana"), into=room.id_of("Ana"))
    room.does("merge", pupil=room.id_of("Anna"), into=room.id_of("Ana"))
    (line,) = room.report()["pupils"]
    assert (line["name"], line["asked"], line["correct"], line["game"]) == ("Ana", 2, 1, new)
    assert (room.game_of("Anna"), room.game_of("Ana")) == (new, None)
    assert (stood_in(old), stood_in(new)) == (["Ana", "Robot"], ["Robot"])
    assert "Anna" not in room["Anna"].get(f"/g/{new}/").text
    assert room.start().tables() == [["Ana", "Robot"]]


def test_merging_a_typo_into_a_line_that_has_no_device_signs_that_line_in():
    room = Room("Anna").paste("Ana")
    room.does("merge", pupil=room.id_of("Anna"), into=room.id_of("Ana")).start()
    assert (room.tables(), bool(room.game_of("Anna"))) == ([["Ana", "Robot"]], True)


# What it costs


def queries(work):
    with CaptureQueriesContext(connection) as captured:
        assert work().status_code == 302
    # Only PostgreSQL needs a query to take a lock.
    return [query["sql"] for query in captured if "pg_advisory" not in query["sql"]]


def test_joining_takes_a_few_queries_however_large_the_class():
    room = Room().paste("\n".join(f"P{n}" for n in range(100)))
    pupil, token = room.id_of("P1"), room.card_of("P2")
    assert len(queries(lambda: room.post(Person(), "join", pupil=pupil))) <= 13
    assert len(queries(lambda: room.join(Person(), "Ana", check_names="on"))) <= 13
    assert len(queries(lambda: room.post(Person(), "card", token=token))) <= 26


def test_dealing_takes_as_many_queries_for_thirty_pupils_as_for_four():
    def dealing(size):
        room = Room().paste("\n".join(f"P{n}" for n in range(size)))
        for pupil in room.row.pupils.all():
            Pupil.objects.filter(pk=pupil.pk).update(browser=str(pupil.pk))
        return len(queries(lambda: room.post(room.start().teacher, "start")))

    assert dealing(30) == dealing(4)


def test_six_pupils_on_a_device_are_looked_after_as_cheaply_after_100_rounds(settings):
    settings.SNAKES_GAMES_PER_MINUTE = 0

    def costs(rounds):
        room = Room("A+B+C+D+E+F")
        for _ in range(rounds):
            room.start()
        sent = queries(lambda: room.post(room.teacher, "rename", pupil=room.id_of("A"), name="Z"))
        sent += queries(lambda: room.post(room["A"], "leave"))
        removal = queries(lambda: room.post(room.teacher, "remove", pupil=room.id_of("B")))
        assert (room.names(), room.present()) == (["Z", "C", "D", "E", "F"], [])
        return len(sent + removal), max(map(len, sent + removal))

    (few, short), (many, long) = costs(2), costs(100)
    assert many == few
    assert long < 1.1 * short
