"""What a teacher does, and what becomes of her pupils."""

import pytest
from django.utils import timezone

from game.classes.models import Classroom, Pupil
from game.common.errors import RefusedError
from game.models import Game, Move
from game.play.services import rolls
from tests.classes.room import Room
from tests.support.people import Person
from tests.support.stored import age, at_once, finish, read, throw

pytestmark = pytest.mark.django_db


def test_the_wall_shows_the_code_and_the_names_and_then_the_tables():
    room = Room("Ana", "Ben", title="Year 4")
    wall = room.teacher.get(room.path).text
    assert all(part in wall for part in ("Year 4", "Ana", "Ben", room.code[:4], 'class="qr"'))
    assert "You're in!" in room["Ana"].get(room.path).text
    room.start()
    assert room.game_of("Ana") == room.game_of("Ben") is not None
    assert f"/g/{room.game_of('Ana')}/" in room.teacher.get(room.path).text


@pytest.mark.parametrize(("level", "word"), [("on", "counting"), ("add", "adding")])
def test_the_wall_names_the_level_of_counting(level, word):
    room = Room(counting=level)
    assert f" {word}" in room.teacher.get(room.path).text


def test_the_code_leads_to_the_class_from_the_home_page():
    room = Room()
    assert Person().post("/find/", {"code": room.code.lower()}).url == room.path
    assert Person().get(f"{room.path}),").url == room.path


def test_the_home_page_has_one_link_for_teachers_and_lists_a_class_only_for_its_teacher():
    room = Room(title="Year 4")
    assert f'href="{room.path}"' in room.teacher.get("/").text
    home = Person().get("/").text
    assert (home.count('href="/questions/'), home.count('href="/c')) == (1, 0)
    assert 'href="/classes/"' in Person().get("/questions/").text


@pytest.mark.parametrize("fields", [{"size": 0}, {"size": 7}, {"size": "x"}, {"questions": "NO"}])
def test_a_class_with_bad_choices_is_refused_and_its_title_is_kept(fields):
    response = Person().post("/classes/", {"title": "Year 4", **fields})
    assert (response.status_code, Classroom.objects.count()) == (400, 0)
    assert 'value="Year 4"' in response.text


def test_pupils_who_share_a_device_sit_together_and_it_plays_for_both():
    room = Room("Ana+Ben", "Caro+Dani").start()
    assert room.tables() == [["Ana", "Ben"], ["Caro", "Dani"]]
    assert room["Ana"].seats(room.game_of("Ana")) == [1, 2]


def test_an_odd_one_out_makes_a_bigger_table_or_plays_robot():
    assert Room("Ana", "Ben", "Caro").start().tables() == [["Ana", "Ben", "Caro"]]
    assert Room("Ana").start().tables() == [["Ana", "Robot"]]
    assert Room("Ana", "Ben", size=1).start().tables() == [["Ana", "Robot"], ["Ben", "Robot"]]


def test_an_empty_class_is_not_dealt():
    room = Room()
    assert (room.warnings("start"), room.row.round) == (["Nobody has joined yet."], 0)


def test_a_latecomer_plays_at_once_and_disturbs_nobody():
    room = Room("Ana", "Ben").start()
    before = throw(room.game_of("Ana"), (1, 2))
    room.add("Caro")
    assert room.tables() == [["Ana", "Ben"], ["Caro", "Robot"]]
    assert read(room.game_of("Ana")) == before


def test_a_new_round_ends_the_old_games_and_their_pages_lead_on():
    room = Room("Ana", "Ben").start()
    old = room.game_of("Ana")
    room.start()
    assert room.game_of("Ana") not in {old, None}
    assert room["Ana"].get(f"/g/{old}/").url == room.path
    with pytest.raises(RefusedError):
        throw(old, (1, 2))


def test_a_table_plays_again_with_the_teachers_choices():
    room = Room("Ana", "Ben", dice=1).start()
    first = finish(room.game_of("Ana"))
    second = room["Ana"].does(first.code, "rematch", dice=2, hand=3, page="choices")
    assert room.game_of("Ben") == second != first.code
    assert read(second).rules == first.rules


def test_tactics_is_dealt_with_hands():
    room = Room("Ana", "Ben", "Caro", "Dani", hand=3).start()
    record = room["Ana"].record(room.game_of("Ana"))
    assert [len(player["hand"]) for player in record["players"]] == [3, 3]
    winner = (game := finish(room.game_of("Ana"))).seat(game.state.winner).name
    rows = room.teacher.get(f"{room.path}report/").context["report"].pupils
    assert [row.pupil.name for row in rows if row.wins] == [winner]


def test_a_pause_stops_every_table_and_those_that_begin_during_it():
    room = Room("Ana", "Ben", "Caro", "Dani").start()
    finished = finish(room.game_of("Ana")).code
    room.does("pause").add("Eva")
    room["Ana"].does(finished, "rematch")
    games = {room.game_of(name) for name in room.devices}
    assert len(games) == 3
    for game in games:
        with pytest.raises(RefusedError, match="paused"):
            throw(game, (1, 2))
    room.does("resume")
    assert [throw(game, (1, 2)).last for game in games] == [1, 1, 1]


def test_a_move_that_was_thrown_just_before_a_pause_is_not_stored():
    room = Room("Ana", "Ben").start()
    move = rolls.make_move(game=read(room.game_of("Ana")), seats=[1], after=0)
    room.does("pause")
    assert (rolls.store_moves([move]), Move.objects.count()) == ([False], 0)


def test_a_closed_door_keeps_new_pupils_out_until_it_opens():
    room = Room("Ana").does("close")
    refused = room.join(Person(), "Ben")
    assert (refused.status_code, "door of this class is closed" in refused.text) == (409, True)
    room.does("open").add("Ben")
    assert room.start().tables() == [["Ana", "Ben"]]


def test_a_new_name_reaches_every_game_that_the_pupil_has_played():
    room = Room("Rude", "Ben").start()
    first = finish(room.game_of("Ben")).code
    second = room["Ben"].does(first, "rematch")
    room.does("rename", pupil=room.id_of("Rude"), name="Ana")
    for game in (first, second):
        assert sorted(seat.name for seat in read(game).seats) == ["Ana", "Ben"]
    assert [pupil["name"] for pupil in room.report()["pupils"]] == ["Ana", "Ben"]


def test_a_removed_pupil_loses_their_name_and_their_seat_and_the_table_plays_on():
    room = Room("Rude", "Ben").start()
    game = room.game_of("Ben")
    room.does("remove", pupil=room.id_of("Rude"))
    seats = sorted((seat.name, seat.robot_throws) for seat in read(game).seats)
    assert seats == [("", True), ("Ben", False)]
    assert room["Rude"].get(f"/g/{game}/").status_code == 404
    assert "Rude" not in room.teacher.get(room.path).text
    room.does("remove", pupil=room.id_of("Ben"))
    assert not Game.objects.exists()


def test_robot_throws_for_a_pupil_until_they_or_the_teacher_say_so():
    room = Room("Ana", "Ben").start()
    game, ana = room.game_of("Ana"), room.id_of("Ana")

    def stood_in():
        return [seat.name for seat in read(game).seats if seat.robot_throws]

    room.does("stand-in", pupil=ana)
    assert stood_in() == ["Ana"]
    room.does("back", pupil=ana)
    assert stood_in() == []
    room.does("stand-in", pupil=ana)["Ana"].does(game, "back")
    assert stood_in() == []


def test_the_teacher_puts_pupils_back_in_their_places_from_another_device():
    room = Room("Ana+Ben", "Caro", size=3).start().does("close")
    game, spare = room.game_of("Ana"), Person()
    seats = room["Ana"].seats(game)
    assert 'id="taken"' in room.join(spare, "ana", check_names="on").text
    room.post(spare, "ask", name="ana")
    request = room.row.requests.get()
    assert (request.pupil.name, room.game_of(spare)) == ("Ana", None)
    room.does("grant", request_id=request.pk, pupil=request.pupil_id, with_sharers="on")
    assert (room.game_of(spare), spare.seats(game)) == (game, seats)
    assert room["Ana"].get(f"/g/{game}/").status_code == 404
    assert room.warnings("grant", request_id=request.pk, pupil=request.pupil_id)
    assert Pupil.objects.count() == 3


def test_a_pupil_whose_device_died_can_share_a_neighbours():
    room = Room("Ana", "Ben").start()
    room.add("Caro")
    assert room.warnings("share", pupil=room.id_of("Ana"), beside=room.id_of("Caro"))
    room.does("share", pupil=room.id_of("Ana"), beside=room.id_of("Ben"))
    assert room["Ben"].seats(room.game_of("Ben")) == [1, 2]
    assert room.game_of("Ana") is None


def test_a_pupil_keeps_their_line_in_the_report_on_another_day():
    room = Room("José", "Ben").start().does("end").does("open")
    room.add("JOSÉ")
    assert [pupil["name"] for pupil in room.report()["pupils"]] == ["José", "Ben"]
    assert room.start().tables() == [["José", "Robot"]]


def test_changing_the_names_as_the_teacher_deals_does_not_cost_the_game():
    room = Room("Ana", "Ben", "Oops")
    room.post(room["Oops"], "leave", while_waiting="on")
    room.start().post(room["Ana"], "leave", while_waiting="on")
    assert (room.tables(), bool(room.game_of("Ana"))) == ([["Ana", "Ben"]], True)


def test_the_private_link_works_until_it_is_withdrawn():
    room, laptop, finder = Room(), Person(), Person()
    token = room.private_token()
    assert laptop.post("/find/", {"code": f"http://x{room.path}teacher/#{token}"}).url.endswith(
        token
    )
    assert room.post(laptop, "teacher", token=token).url == room.path
    assert laptop.get(f"{room.path}report.json").status_code == 200
    room.does("withdraw")
    assert laptop.get(f"{room.path}report.json").status_code == 403
    for wrong in (token, "", "0.x", Room().private_token()):
        assert room.post(finder, "teacher", token=wrong).status_code == 403


@pytest.mark.parametrize("action", ["rename", "remove", "stand-in", "grant", "refuse", "share"])
@pytest.mark.parametrize("value", ["", "x", "-1", "9" * 30])
def test_a_bad_form_of_the_teachers_says_so(action, value):
    room = Room("Ana")
    response = room.post(room.teacher, action, pupil=value, request_id=value, beside=value)
    assert (response.status_code, bool(response.context["messages"])) == (400, True)


# Limits


def test_the_121st_pupil_is_refused_and_dealing_meets_no_limit_on_new_games(settings):
    settings.SNAKES_GAMES_PER_MINUTE = 2
    room = Room(*("+".join(f"P{d}-{n}" for n in range(2)) for d in range(59)), "One")
    refused = room.join(Person(), "Two+Three")
    assert (refused.status_code, "up to 120 pupils" in refused.text) == (409, True)
    assert 'value="Three"' in refused.text
    room.add("Two")
    assert room.join(Person(), "Three").status_code == 409
    assert len(room.start().tables()) == 60
    assert Person().create()  # The school's address may still make an ordinary game.


def test_an_address_can_make_only_so_many_classes(settings):
    settings.SNAKES_GAMES_PER_MINUTE = 2
    assert [Person().post("/classes/").status_code for _ in range(3)] == [302, 302, 429]


@pytest.mark.django_db(transaction=True)
def test_double_taps_double_nobody():
    room, device = Room("Ana"), Person()
    device.get(room.path)
    joins = at_once(4, lambda _: room.join(device, "Ben+Caro", check_names="on").status_code)
    assert joins == [302] * 4
    at_once(4, lambda _: room.post(room.teacher, "start", after=0))
    assert (room.row.round, Game.objects.count()) == (1, 1)
    assert room.tables() == [["Ana", "Ben", "Caro"]]


@pytest.mark.django_db(transaction=True)
def test_pupils_who_join_during_the_deal_each_get_one_seat():
    room = Room("Ana", "Ben")
    at_once(7, lambda n: room.add(f"Late {n}") if n else room.start())
    seated = sorted(name for table in room.tables() for name in table if name != "Robot")
    assert seated == sorted(room.devices)


def test_resuming_starts_the_turns_clock_again():
    room = Room("Ana", "Ben").start().does("pause")
    age(room.game_of("Ana"), minutes=5)
    before = timezone.now()
    assert read(room.does("resume").game_of("Ana")).turn_since >= before


def test_a_lesson_that_ends_while_paused_does_not_pause_the_next():
    room = Room("Ana", "Ben").start().does("pause").does("end").does("open")
    room.add("Ana")
    assert read(room.start().game_of("Ana")).hold == ""


def test_a_device_that_is_given_a_place_leaves_its_other_class():
    first, second = Room("Ana").start(), Room("Ben").start()
    tablet = first["Ana"]
    second.post(tablet, "ask", name="Ben")
    second.does("grant", request_id=second.row.requests.get().pk, pupil=second.id_of("Ben"))
    assert (first.game_of(tablet), bool(second.game_of(tablet))) == (None, True)
