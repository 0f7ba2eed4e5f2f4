"""People who are away, who leave, and who come back in another browser."""

import re
from datetime import datetime, timedelta
from html import unescape
from unittest.mock import patch

import pytest
from django.utils import timezone

from game.play import private_links, refusals
from game.play.live import threadsafe
from game.play.live.presence import Presence
from game.play.services import absence, returning
from game.play.services.returning import REQUESTS_PER_HOUR
from tests.support.people import Person, column, table
from tests.support.stored import age, finish, read, succeeds, throw

pytestmark = pytest.mark.django_db


class TestLastSeen:
    def test_it_is_the_latest_of_joining_moving_and_closing_the_page(self):
        code, *_ = table(3)
        game, closed = throw(code, (1, 2)), timezone.now() + timedelta(hours=1)
        absence.store_last_seen([absence.LastSeen(game.id, 3, closed)])
        moved, joined, gone = map(datetime.fromisoformat, column(code, "seen"))
        assert (moved, gone) == (game.moves[0].at, closed)
        assert timezone.now() - timedelta(minutes=5) < joined < moved

    def test_robot_is_never_away(self):
        assert column(Person().create(mode="computer"), "seen")[1] is None


class TestStandIn:
    def test_it_takes_thirty_seconds_on_turn_and_somebody_who_asks(self):
        code, _, _, eva = table(3)
        age(code, days=3)
        assert column(code, "robot") == [False] * 3
        throw(code, (1, 2))
        assert eva.is_refused(code, "stand-in", seat=2) is refusals.TOO_SOON
        asked = read(code).turn_since + timedelta(seconds=29.9)
        with patch.object(timezone, "now", return_value=asked):
            assert eva.is_refused(code, "stand-in", seat=2) is refusals.TOO_SOON
        age(code, seconds=30)
        eva.does(code, "stand-in", seat=2)
        assert column(code, "robot") == column(code, "stand_in") == [False, True, False]

    def test_the_wait_in_the_lobby_does_not_count(self):
        code, _ = table(1, seats=2)
        age(code, hours=1)
        ben = Person()
        ben.does(code, "join")
        assert ben.is_refused(code, "stand-in", seat=1) is refusals.TOO_SOON

    def test_it_is_only_for_another_person_on_turn_in_a_running_game(self):
        code, ana, ben = table(2, seats=3)
        assert ben.is_refused(code, "stand-in", seat=1) is refusals.NOT_IN_PLAY
        ana.does(code, "robot")
        age(code, minutes=1)
        for who, seat in [(ana, 1), (ana, 2), (ben, 3), (ben, 6)]:
            assert who.is_refused(code, "stand-in", seat=seat) is refusals.NOT_ON_TURN
        assert ben.is_refused(finish(code).code, "stand-in", seat=1) is refusals.NOT_IN_PLAY

    def test_only_its_owner_takes_the_seat_back_and_has_thirty_seconds_again(self):
        code, ana, ben = table(2)
        age(code, minutes=1)
        ben.does(code, "stand-in", seat=1)
        ben.does(code, "back")
        assert read(code).robot_on_turn == 1
        ana.does(code, "back")
        assert read(code).robot_on_turn is None
        assert ben.is_refused(code, "stand-in", seat=1) is refusals.TOO_SOON

    def test_coming_back_does_not_restart_another_players_wait(self):
        code, ana, ben = table(2)
        age(code, minutes=1)
        ben.does(code, "stand-in", seat=1)
        age(throw(code, (1, 2)), minutes=1)
        ana.does(code, "back")
        ana.does(code, "stand-in", seat=2)
        assert column(code, "robot") == [False, True]

    def test_it_ends_with_the_game(self):
        code, _, ben = table(2)
        age(code, minutes=1)
        ben.does(code, "stand-in", seat=1)
        assert column(ben.does(finish(code).code, "rematch"), "robot") == [False, False]


class TestLeaving:
    def test_robot_plays_the_seats_out_and_the_others_lose_nothing(self):
        code, ana, ben = table(2, seats=3, name="Ana")
        ana.does(code, "local")
        link, moves = ana.link(code), throw(code, (1, 2)).moves
        ana.does(code, "leave")
        assert column(code, "left") == column(code, "robot") == [True, False, True]
        assert (ana.seats(code), ana.lists(code), ben.lists(code)) == ([], False, True)
        assert (read(code).moves, column(code, "name")[0]) == (moves, "Ana")
        assert ana.claims(code, link) == 403

    def test_whoever_left_is_not_in_the_rematch_even_by_an_earlier_link(self):
        first, ana, ben = table(2, name="Ana")
        link, second = ana.link(first), ana.does(finish(first).code, "rematch")
        ana.does(second, "leave")
        third = ben.does(finish(second).code, "rematch")
        ana.claims(first, link)
        assert [ana.seats(code) for code in (first, second, third)] == [[1], [], []]
        assert column(third, "name") == ["Robot", ""]

    def test_a_finished_game_leaves_only_this_browsers_list(self):
        code, ana, ben = table(2)
        tablet = Person()
        tablet.claims(code, ana.link(code))
        finish(code)
        before = ben.record(code)
        ana.does(code, "leave")
        assert [who.lists(code) for who in (ana, tablet, ben)] == [False, True, True]
        before["players"][0]["sits_out"] = True
        assert ben.record(code) == before

    @pytest.mark.parametrize("order", [("leave", "rematch"), ("rematch", "leave")])
    def test_nobody_waits_in_a_rematch_for_somebody_who_left_the_result(self, order):
        code, ana, ben = table(2)
        finish(code)
        for action in order:
            (ben if action == "leave" else ana).does(code, action)
        rematch = read(read(code).rematch)
        assert (rematch.robot_on_turn, ben.seats(rematch.code)) == (1, [])

    def test_tidying_an_old_game_away_keeps_a_rematch_that_one_asked_for_or_went_to(self):
        code, *people = table(3)
        rematch = people[0].does(finish(code).code, "rematch")
        game = throw(rematch, (1, 2))
        absence.store_last_seen([absence.LastSeen(game.id, 2, timezone.now())])
        for who in people:
            who.does(code, "leave")
        assert [who.seats(rematch) for who in people] == [[3], [1], [2]]

    def test_somebody_who_left_the_result_can_still_ask_to_play_again(self):
        code, ana, _ = table(2)
        ana.does(finish(code).code, "leave")
        assert ana.seats(ana.does(code, "rematch")) == [2]
        assert not read(code).seat(1).sits_out


class TestAskingToBeLetIn:
    @pytest.fixture(autouse=True)
    def online(self):
        seats = [2]
        with patch.object(threadsafe, "presence", return_value=Presence(seats, seats)):
            yield seats

    @staticmethod
    def answer(code, answer):
        return {"request_id": read(code).request.id, "answer": answer}

    def test_a_player_lets_them_in_for_the_rest_of_the_series(self):
        code, ana, ben = table(2)
        following, again = ben.does(finish(code).code, "rematch"), Person()
        again.does(code, "ask", seat=1)
        assert again.seats(code) == []
        for who in (again, ben):
            assert f"<b>{read(code).request.check_number}</b>" in who.get(f"/g/{code}/").text
        ben.does(code, "answer", **self.answer(code, "yes"))
        assert (again.seats(code), again.seats(following), ana.seats(code)) == ([1], [2], [1])
        assert ben.record(code)["request"] is None

    def test_nobody_but_a_player_can_agree(self):
        code, *_ = table(2)
        visitor = Person()
        visitor.does(code, "ask", seat=1)
        for who in (visitor, Person()):
            assert (
                who.is_refused(code, "answer", **self.answer(code, "yes")) is refusals.NOT_A_PLAYER
            )

    def test_only_an_absent_persons_seat_can_be_asked_for(self, online):
        code, ana, ben, eva = table(3, seats=4)
        ana.does(code, "robot")
        eva.does(code, "leave")
        for seat in (2, 3, 4, 5):
            assert Person().is_refused(code, "ask", seat=seat) is refusals.NOT_AWAY
        assert ben.is_refused(code, "ask", seat=1) is refusals.ALREADY_SEATED
        online.clear()
        assert Person().is_refused(code, "ask", seat=1) is refusals.NOBODY_TO_ASK

    def test_a_seat_whose_player_has_returned_is_not_given(self, online):
        code, _, ben = table(2)
        Person().does(code, "ask", seat=1)
        online.append(1)
        assert ben.is_refused(code, "answer", **self.answer(code, "yes")) is refusals.NOT_AWAY

    def test_a_late_yes_does_not_let_the_next_visitor_in(self):
        code, _, ben = table(2)
        Person().does(code, "ask", seat=1)
        late = self.answer(code, "yes")
        age(code, minutes=5)
        assert ben.is_refused(code, "answer", **late) is refusals.REQUEST_GONE
        Person().does(code, "ask", seat=1)
        assert ben.is_refused(code, "answer", **late) is refusals.REQUEST_GONE

    def test_a_request_that_runs_out_says_so_and_can_be_made_again(self):
        code, *_ = table(2)
        visitor = Person()
        visitor.does(code, "ask", seat=1)
        age(code, minutes=5)
        told = ["Nobody answered" in who.get(f"/g/{code}/").text for who in (visitor, Person())]
        assert told == [True, False]
        visitor.does(code, "ask", seat=1)

    def test_a_no_can_be_undone_for_the_hour_in_which_it_bars_the_visitor(self):
        code, _, ben = table(2)
        late, soon = Person(), Person()
        for visitor, minutes in [(late, 30), (soon, 31)]:
            visitor.does(code, "ask", seat=1)
            visitor.yes = self.answer(code, "yes")
            ben.does(code, "answer", **self.answer(code, "no"))
            age(code, minutes=minutes)
        assert ben.is_refused(code, "answer", **late.yes) is refusals.REQUEST_GONE
        assert soon.is_refused(code, "answer", **soon.yes) is refusals.NOT_A_PLAYER
        ben.does(code, "answer", **soon.yes)
        assert (late.seats(code), soon.seats(code)) == ([], [1])

    @pytest.mark.parametrize(
        ("mode", "why"),
        [
            ("computer", refusals.NOBODY_ELSE),
            ("local", refusals.NOBODY_ELSE),
            ("friend", refusals.NOBODY_TO_ASK),
        ],
    )
    def test_with_nobody_to_ask_the_page_says_why_and_offers_a_new_game(self, online, mode, why):
        online.clear()
        code, visitor = Person().create(mode=mode, board="small", dice=1), Person()
        if mode == "friend":
            Person().does(code, "join")
        assert visitor.is_refused(code, "ask", seat=1) is why
        page = visitor.post(f"/g/{code}/ask/", {"seat": 1}, follow=True).text
        way_on = unescape(re.search('id="start-afresh" href="(.*?)"', page)[1])
        chosen = visitor.get(way_on).context["form"].initial
        assert (chosen["board"], chosen["dice"]) == ("small", 1)

    def test_the_first_link_asks_in_the_game_where_the_players_now_are(self):
        first, _, ben = table(2)
        second = ben.does(finish(first).code, "rematch")
        third = ben.does(finish(second).code, "rematch")
        latest, again = ben.does(finish(third).code, "rematch"), Person()
        threadsafe.presence.side_effect = lambda game: Presence([1] * (game.code == latest))
        assert again.is_refused(first, "ask", seat=2) is refusals.NOT_AWAY
        assert again.does(first, "ask", seat=1) == latest
        ben.does(latest, "answer", **self.answer(latest, "yes"))
        assert (again.seats(first), again.seats(latest)) == ([1], [2])

    def test_the_table_answers_until_the_game_starts(self, online):
        online.clear()
        screen, again, late = Person(), Person(), Person()
        code = screen.create(mode="screen", seats=2)
        Person().does(code, "join")
        again.does(code, "ask", seat=1)
        screen.does(code, "answer", **self.answer(code, "yes"))
        assert again.seats(code) == [1]
        late.does(code, "ask", seat=1)
        Person().does(code, "join")
        assert (
            screen.is_refused(code, "answer", **self.answer(code, "yes")) is refusals.NOT_A_PLAYER
        )

    def test_an_invitation_for_two_offers_nothing_but_joining(self):
        code, _ = table(1, seats=2)
        assert "/ask/" not in Person().get(f"/g/{code}/").text

    def test_visitors_cannot_pester(self):
        code, _, ben = table(2)
        for _ in range(REQUESTS_PER_HOUR):
            visitor = Person()
            visitor.does(code, "ask", seat=1)
            assert Person().is_refused(code, "ask", seat=1) is refusals.ASKED_TOO_OFTEN
            ben.does(code, "answer", **self.answer(code, "no"))
            assert visitor.is_refused(code, "ask", seat=1) is refusals.ASKED_TOO_OFTEN
        assert Person().is_refused(code, "ask", seat=1) is refusals.ASKED_TOO_OFTEN
        age(code, hours=1)
        visitor.does(code, "ask", seat=1)
        assert visitor.seats(code) == []


class TestWithdrawingALink:
    def test_other_devices_and_old_links_lose_the_whole_series(self):
        first, ana, ben = table(2)
        second, tablet = ana.does(finish(first).code, "rematch"), Person()
        links = {code: ana.link(code) for code in (first, second)}
        bens = ben.link(first)
        tablet.claims(first, links[first])
        ana.does(second, "withdraw")
        for code, link in links.items():
            assert (tablet.claims(code, link), tablet.seats(code)) == (403, [])
        assert (ana.seats(second), ben.seats(second)) == ([2], [1])
        assert (tablet.claims(first, ana.link(first)), tablet.seats(second)) == (302, [2])
        assert Person().claims(first, bens) == 302

    def test_a_link_that_is_withdrawn_while_it_is_being_used_fails(self):
        code, ana, _ = table(2)
        game = read(code)
        seat = private_links.seat_in(game, ana.link(code))
        ana.does(code, "withdraw")
        assert not succeeds(returning.share_seat, game=game, seat=seat.number, browser="tablet")
