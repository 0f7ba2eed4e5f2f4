"""People who are away, who leave, and who come back in another browser."""

import re
from datetime import datetime, timedelta
from html import unescape
from unittest.mock import ANY, patch

import pytest
from django.core.management import call_command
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

    @pytest.mark.parametrize("presence", [Presence(), Presence([1], in_view=[])])
    def test_it_goes_on_in_the_rematch_until_they_follow(self, presence):
        code, ana, ben = table(2)
        age(code, minutes=1)
        ben.does(code, "stand-in", seat=1)
        with patch.object(threadsafe, "presence", return_value=presence):
            rematch = ben.does(finish(code).code, "rematch")
        assert column(rematch, "stand_in") == [False, True]
        Person().does(code, "rematch", to="latest")
        assert column(rematch, "stand_in") == [False, True]
        ana.does(code, "rematch", to="latest")
        assert (column(rematch, "stand_in"), ana.seats(rematch)) == ([False, False], [2])

    @pytest.mark.parametrize(("asker", "in_view"), [(0, []), (1, [1])])
    def test_it_ends_with_the_game_for_somebody_who_is_back(self, asker, in_view):
        code, *people = table(2)
        age(code, minutes=1)
        people[1].does(code, "stand-in", seat=1)
        with patch.object(threadsafe, "presence", return_value=Presence(in_view, in_view)):
            rematch = people[asker].does(finish(code).code, "rematch")
        assert column(rematch, "robot") == [False, False]


class TestTidyingTheList:
    @staticmethod
    def press_cross(person, code):
        address = re.search(f'action="(/g/{code}/.*?)"', person.get("/").text)[1]
        assert person.post(address, {"then": "home"}).url == "/"
        assert not person.lists(code)

    def test_the_player_keeps_their_seat_and_the_rematch_is_listed(self):
        code, ana, ben = table(2)
        before = ana.record(finish(code).code)
        self.press_cross(ben, code)
        assert (ana.record(code), ana.lists(code)) == (before, True)
        rematch = ana.does(code, "rematch")
        assert (ben.seats(rematch), ben.lists(rematch)) == ([1], True)

    def test_a_rematch_that_the_list_did_not_yet_show_is_kept(self):
        code, ana, ben = table(2)
        rematch = ana.does(finish(code).code, "rematch")
        ben.post(f"/g/{code}/unlist/")
        assert (ben.seats(rematch), ben.lists(rematch)) == ([1], True)

    def test_a_big_screen_stays_the_big_screen(self):
        screen, ana = Person(), Person()
        code = screen.create(mode="screen", seats=2)
        for phone in (ana, Person()):
            phone.does(code, "join")
        self.press_cross(screen, code)
        rematch = ana.does(finish(code).code, "rematch")
        assert all(read(one).is_big_screen(screen.browser) for one in (code, rematch))

    def test_a_game_that_waits_for_a_player_stays_on_their_list(self):
        code, ana, _ = table(2)
        ana.post(f"/g/{code}/unlist/")
        assert ana.lists(code)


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
        assert ben.record(code) == before | {"changed": ANY}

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
        assert not any(seat.sits_out for seat in read(code).seats)

    @pytest.mark.django_db(transaction=True)
    def test_somebody_who_left_the_result_before_an_upgrade_still_sits_out(self):
        code, ana, _ = table(2)
        ana.does(finish(code).code, "leave")
        call_command("migrate", "game", "0016", verbosity=0)
        call_command("migrate", verbosity=0)
        assert [seat.sits_out for seat in read(code).seats] == [True, False]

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
        threadsafe.presence.side_effect = lambda game: Presence([2] * (game.code == code))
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

    @staticmethod
    def minutes_to_wait(visitor, code, seat):
        before = read(code)
        page = visitor.post(f"/g/{code}/ask/", {"seat": seat}, follow=True).text
        assert read(code) == before
        return int(re.search(r"You can ask in (\d+) minute", page)[1])

    def test_visitors_cannot_pester_and_are_told_how_long_to_wait(self):
        code, _, ben = table(2)
        for left in [60, 50, 40][:REQUESTS_PER_HOUR]:
            visitor = Person()
            visitor.does(code, "ask", seat=1)
            assert self.minutes_to_wait(Person(), code, 1) == (5 if left > 40 else 40)
            ben.does(code, "answer", **self.answer(code, "no"))
            age(code, minutes=10)
            assert self.minutes_to_wait(visitor, code, 1) == 50
        assert self.minutes_to_wait(Person(), code, 1) == 30
        age(code, minutes=30)
        assert "ask again in 20 minutes" in visitor.get(f"/g/{code}/").text
        Person().does(code, "ask", seat=1)

    def test_taking_requests_back_is_no_way_to_pester(self):
        code, *_ = table(2)
        visitor = Person()
        for _ in range(REQUESTS_PER_HOUR):
            visitor.does(code, "ask", seat=1)
            visitor.does(code, "never-mind")
        assert self.minutes_to_wait(visitor, code, 1) == 60

    def test_the_page_offers_to_ask_again_only_when_that_would_work(self):
        code, *_ = table(2)
        visitor = Person()
        for _ in range(REQUESTS_PER_HOUR):
            visitor.does(code, "ask", seat=1)
            age(code, minutes=5)
        page = visitor.get(f"/g/{code}/").text
        assert "You can ask again in 45 minutes." in page
        assert ("You can ask again." in page, 'id="i-am-1"' in page) == (False, False)
        age(code, minutes=45)
        visitor.does(code, "ask", seat=1)

    def test_a_second_lost_player_is_not_held_up_by_the_first(self):
        code, _, ben, _ = table(3)
        first, second = Person(), Person()
        for _ in range(REQUESTS_PER_HOUR):
            age(code, minutes=5)
            first.does(code, "ask", seat=1)
        second.does(code, "ask", seat=3)
        for who in (first, second):
            assert "Your number is" in who.get(f"/g/{code}/").text
        for _ in range(2):
            ben.does(code, "answer", **self.answer(code, "yes"))
        assert (first.seats(code), second.seats(code)) == ([1], [3])

    def test_a_second_tap_is_the_same_request_and_another_seat_replaces_it(self):
        code, *_ = table(3)
        visitor = Person()
        for seat in (1, 1, 3):
            visitor.does(code, "ask", seat=seat)
        assert [(one.seat, one.status) for one in read(code).requests] == [
            (1, "withdrawn"),
            (3, "waiting"),
        ]

    def test_a_request_ends_when_the_private_link_is_found(self):
        code, ana, _ = table(2)
        visitor = Person()
        visitor.does(code, "ask", seat=1)
        visitor.claims(code, ana.link(code))
        assert read(code).request is None

    def test_a_request_ends_when_its_player_leaves(self):
        code, ana, _ = table(2)
        Person().does(code, "ask", seat=1)
        ana.does(code, "leave")
        assert read(code).request is None

    @pytest.mark.parametrize("first_answer", [None, "no"])
    def test_a_request_follows_the_players_into_the_rematch(self, online, first_answer):
        code, _, ben = table(2)
        again = Person()
        again.does(finish(code).code, "ask", seat=1)
        yes = self.answer(code, "yes")
        if first_answer:
            ben.does(code, "answer", **self.answer(code, first_answer))
        rematch = ben.does(code, "rematch")
        online[:] = [1]
        number = f"<b>{read(code).requests[0].check_number}</b>"
        assert all(number in who.get(f"/g/{rematch}/").text for who in (ben, again))
        ben.does(rematch, "answer", **yes)
        assert (again.seats(code), again.seats(rematch), read(code).request) == ([1], [2], None)

    def test_a_player_who_has_gone_on_to_the_rematch_is_not_away(self):
        code, _, ben = table(2)
        Person().does(finish(code).code, "ask", seat=1)
        ben.does(code, "rematch")  # Seat 2 is online in both games: Ben here, and Ana there.
        assert ben.is_refused(code, "answer", **self.answer(code, "yes")) is refusals.NOT_AWAY
        assert Person().is_refused(code, "ask", seat=1) is refusals.NOT_AWAY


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
