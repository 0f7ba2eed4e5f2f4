"""Who sits where, from a new game to its start."""

import pytest

from game.common.errors import RefusedError
from game.core.rules import SEAT_COUNTS
from game.core.tokens import TOKENS
from game.models import Game, Player
from game.play import refusals
from game.play.services import seating
from game.play.signals import Occasion, players_wanted
from tests.support.people import Person, column, table
from tests.support.stored import age, at_once, finish, read, succeeds

pytestmark = pytest.mark.django_db


class TestNewGames:
    @pytest.mark.parametrize("seats", SEAT_COUNTS)
    def test_a_game_starts_when_its_last_seat_is_filled(self, seats):
        code, *people = table(seats - 1, seats)
        assert (read(code).status, read(code).turn) == ("waiting", None)
        people.append(Person())
        people[-1].does(code, "join")
        assert (Game.objects.get().status, read(code).turn) == ("playing", 1)
        assert [one.seats(code) for one in people] == [[seat] for seat in range(1, seats + 1)]
        assert column(code, "token") == list(TOKENS[:seats])

    def test_robots_fill_the_other_seats(self):
        code = Person().create(mode="computer", seats=6)
        assert column(code, "robot") == column(code, "alike") == [False, *[True] * 5]

    def test_one_screen_holds_every_seat(self):
        ana, names = Person(), {f"name{seat}": f"N{seat}" for seat in SEAT_COUNTS}
        code = ana.create(mode="local", seats=5, name="N1", **names)
        assert ana.seats(code) == [1, 2, 3, 4, 5]
        assert column(code, "name") == ["N1", "N2", "N3", "N4", "N5"]

    @pytest.mark.parametrize("seats", ["1", "7", "-2", "2.0", "two", "٣", "9" * 5000], ids=len)
    def test_a_bad_number_of_seats_is_refused(self, client, seats):
        response = client.post("/games/", {"seats": seats})
        assert (response.status_code, Game.objects.count()) == (400, 0)
        assert "2 to 6 players" in response.text

    def test_names_that_could_be_confused_are_marked(self):
        names = ["Ana", "ANÁ", "Alexandra", "Alexander", "Player 6", "Ben"]
        fields = dict(zip(["name", *(f"name{n}" for n in SEAT_COUNTS)], names, strict=True))
        code = Person().create(mode="local", seats=6, **fields)
        assert column(code, "alike") == [*[True] * 5, False]


class TestChanges:
    def test_people_beside_a_player_and_robots_mix(self):
        code, ana, ben = table(2, seats=5)
        ben.does(code, "local", name="Eva")
        ana.does(code, "robot")
        ben.does(code, "robot")
        assert (ana.seats(code), ben.seats(code), read(code).status) == ([1], [2, 3], "playing")
        assert column(code, "robot") == [False, False, False, True, True]

    def test_a_freed_seat_is_the_next_to_be_taken(self):
        code, _, ben, _ = table(3, seats=5)
        ben.does(code, "leave")
        assert (column(code, "seat"), ben.lists(code)) == ([1, 3], False)
        dan = Person()
        dan.does(code, "join")
        assert (dan.seats(code), column(code, "token")) == ([2], list(TOKENS[:3]))

    def test_any_player_removes_a_robot_but_only_their_own_people(self):
        code, ana, ben = table(2, seats=6)
        ana.does(code, "robot")
        ana.does(code, "local")
        for seat in (1, 4):
            assert ben.is_refused(code, "free", seat=seat) is refusals.STILL_HERE
        assert ben.is_refused(code, "free", seat=5) is refusals.NOT_YOUR_SEAT
        ben.does(code, "free", seat=3)
        ana.does(code, "free", seat=4)
        assert column(code, "seat") == [1, 2]

    def test_a_player_frees_a_seat_that_is_away_and_a_second_tap_spares_the_next_guest(self):
        code, ana, ben = table(2, seats=3)
        age(code, seconds=30)
        assert Person().is_refused(code, "free", seat=2) is refusals.NOT_A_PLAYER
        ana.does(code, "free", seat=2)
        assert (column(code, "seat"), ben.seats(code)) == ([1], [])
        Person().does(code, "join")
        assert ana.is_refused(code, "free", seat=2) is refusals.STILL_HERE

    def test_a_child_in_a_lower_seat_is_the_one_whom_their_parent_can_remove(self):
        code, ana, parent = table(2, seats=4)
        link = parent.link(code)
        ana.does(code, "leave")
        parent.does(code, "local")
        page = parent.get(f"/g/{code}/").text
        assert ('id="free-1"' in page, 'id="free-2"' in page) == (True, False)
        assert link in page  # The child's link would die with the child's seat.

    def test_an_early_start_closes_the_gaps(self):
        code, ana, ben, eva, dan = table(4, seats=6)
        ana.does(code, "leave")
        eva.does(code, "leave")
        dan.does(code, "start")
        record = ben.record(code)
        assert (record["status"], record["rules"]["seats"], record["you"]) == ("playing", 2, [1])
        assert (column(code, "label"), column(code, "token")) == ([1, 2], ["moon", "sun"])
        assert finish(code).status == Game.objects.get().status == "finished"

    def test_a_token_is_one_players_only(self):
        code, ana = table(1, seats=3, token="cloud")
        ben = Person()
        ben.does(code, "join", token="cloud")
        assert ben.is_refused(code, "token", seat=2, token="cloud") is refusals.TOKEN_TAKEN
        assert ben.is_refused(code, "token", seat=1, token="sun") is refusals.NOT_YOUR_SEAT
        ana.does(code, "token", seat=1, token="leaf")
        assert column(code, "token") == ["leaf", "star"]

    def test_those_who_wait_are_called(self, django_capture_on_commit_callbacks):
        calls = []

        def note(seats, occasion, **_):
            calls.append((occasion, list(seats)))

        players_wanted.connect(note)
        with django_capture_on_commit_callbacks(execute=True):
            table(3)
        assert sorted(calls) == [
            (Occasion.JOINED, [1]),
            (Occasion.JOINED, [1, 2]),
            (Occasion.TURN, [1]),
        ]


class TestRefusals:
    @pytest.mark.parametrize(
        "action",
        [
            "local",
            "robot",
            "free",
            "token",
            "start",
            "leave",
            "stand-in",
            "back",
            "withdraw",
            "name",
        ],
    )
    def test_a_visitor_changes_nothing(self, action):
        code, ana, _ = table(2, seats=4)
        ana.does(code, "robot")
        assert Person().is_refused(code, action, seat=3, token="sun") is refusals.NOT_A_PLAYER

    @pytest.mark.parametrize("action", ["local", "robot", "free", "start"])
    def test_a_lobby_ends_with_the_start(self, action):
        code, ana, _ = table(2)
        assert ana.is_refused(code, action, seat=1) is refusals.STARTED

    def test_whoever_comes_too_late_is_told_and_watches(self):
        code, ana, _ = table(2, seats=6)
        ana.does(code, "start")
        assert Person().is_refused(code, "join") is refusals.STARTED

    def test_nobody_starts_alone_or_joins_twice(self):
        code, ana = table(1, seats=3)
        assert ana.is_refused(code, "start") is refusals.NOT_ENOUGH_PLAYERS
        assert ana.is_refused(code, "join") is refusals.ALREADY_SEATED

    def test_an_invitation_with_only_robots_left_is_cancelled(self):
        code, ana = table(1, seats=3)
        ana.does(code, "robot")
        ana.does(code, "leave")
        assert (ana.record(code)["cancelled"], ana.lists(code)) == (True, False)
        assert Person().is_refused(code, "join") is refusals.CANCELLED

    def test_a_late_cancel_does_not_hand_the_seat_to_robot(self):
        code, ana, _ = table(2)
        assert ana.is_refused(code, "leave", status="waiting") is refusals.STARTED

    @pytest.mark.parametrize(
        ("action", "fields"),
        [
            ("free", {}),
            ("free", {"seat": 7}),
            ("stand-in", {"seat": "x"}),
            ("ask", {"seat": 0}),
            ("token", {"seat": 1, "token": "boot"}),
            ("join", {"token": "boot"}),
            ("answer", {"request_id": 1, "answer": "maybe"}),
        ],
    )
    def test_a_bad_field_gets_400(self, action, fields):
        code, ana = table(1, seats=3)
        before = read(code)
        assert ana.post(f"/g/{code}/{action}/", fields).status_code == 400
        assert read(code) == before

    def test_a_game_that_is_deleted_meanwhile(self):
        game = read(table(1, seats=2)[0])
        Game.objects.all().delete()
        with pytest.raises(RefusedError, match="has been deleted"):
            seating.take_seat(game=game, browser="ben")


class TestTheBigScreen:
    def test_it_takes_no_seat_and_follows_the_series(self):
        screen, ana, ben = Person(), Person(), Person()
        code = screen.create(mode="screen", seats=2)
        assert (column(code, "seat"), screen.record(code)["cancelled"]) == ([], False)
        assert screen.is_refused(code, "local") is refusals.NOT_A_PLAYER
        for phone in (ana, ben):
            phone.does(code, "join")
        following = ana.does(finish(code).code, "rematch")
        for one in (code, following):
            assert (screen.seats(one), screen.lists(one)) == ([], one != code)
            assert screen.get(f"/g/{one}/").context["role"] == "big-screen"

    def test_it_frees_a_seat_that_is_away_adds_a_robot_and_starts(self):
        screen, ghost, ben = Person(), Person(), Person()
        code = screen.create(mode="screen", seats=4)
        ghost.does(code, "join")
        age(code, seconds=30)
        ben.does(code, "join", name="Ben")
        assert screen.is_refused(code, "free", seat=2) is refusals.STILL_HERE
        screen.does(code, "free", seat=1)
        screen.does(code, "robot")
        screen.does(code, "start")
        assert (read(code).status, column(code, "name")) == ("playing", ["Robot", "Ben"])

    def test_it_starts_no_game_of_robots_alone(self):
        screen = Person()
        code = screen.create(mode="screen", seats=3)
        for _ in range(2):
            screen.does(code, "robot")
        for action in ("robot", "start"):
            assert screen.is_refused(code, action) is refusals.ONLY_ROBOTS

    def test_its_invitation_stands_until_it_leaves(self):
        screen, ana = Person(), Person()
        code = screen.create(mode="screen", seats=3)
        ana.does(code, "join")
        ana.does(code, "leave")
        assert not read(code).is_cancelled
        screen.does(code, "leave")
        assert (read(code).is_cancelled, screen.lists(code)) == (True, False)

    def test_a_table_that_also_plays_leaves_in_one_step(self):
        screen = Person()
        code = screen.create(mode="screen", seats=3)
        screen.does(code, "join")
        screen.does(code, "leave")
        assert not screen.lists(code)


class TestPrivateLinks:
    def test_a_link_dies_with_its_seat_and_is_not_the_next_players(self):
        code, _, ben = table(2, seats=3)
        link = ben.link(code)
        ben.does(code, "leave")
        assert Person().claims(code, link) == 403
        Person().does(code, "join")
        assert Person().claims(code, link) == 403

    def test_a_link_follows_its_player_to_another_seat(self):
        code, ana, ben, eva = table(3, seats=6)
        links = [ben.link(code), eva.link(code)]
        ana.does(code, "leave")
        ben.does(code, "start")
        tablets = [Person(), Person()]
        assert list(map(Person.claims, tablets, [code] * 2, links)) == [302, 302]
        assert [tablet.seats(code) for tablet in tablets] == [[1], [2]]

    def test_a_link_brings_everybody_on_that_screen(self):
        code, ana, _ = table(2, seats=4)
        ana.does(code, "local")
        tablet = Person()
        tablet.claims(code, ana.link(code))
        tablet.does(code, "local")
        assert tablet.seats(code) == ana.seats(code) == [1, 3, 4]


@pytest.mark.django_db(transaction=True)
class TestRaces:
    def test_a_crowd_gets_exactly_the_free_seats(self):
        game = read(table(1, seats=6)[0])
        seated = at_once(12, lambda who: succeeds(seating.take_seat, game=game, browser=str(who)))
        assert sum(seated) == 5
        assert (column(game.code, "token"), read(game).status) == (list(TOKENS), "playing")

    def test_a_start_a_robot_and_guests_leave_a_whole_game(self):
        code, ana, _ = table(2, seats=4)
        game = read(code)
        writes = [
            lambda: seating.start_early(game=game, browser=ana.browser),
            lambda: seating.seat_robot(game=game, browser=ana.browser),
            lambda: seating.take_seat(game=game, browser="eva"),
            lambda: seating.take_seat(game=game, browser="dan"),
        ]
        started, *seated = at_once(4, lambda index: succeeds(writes[index]))
        assert started is (sum(seated) < 2)
        assert Player.objects.count() == Game.objects.get().seats == 2 + sum(seated)
        assert read(game).status == "playing"
