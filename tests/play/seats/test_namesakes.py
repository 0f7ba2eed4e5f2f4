"""Somebody who joins under a name that is already in the lobby. They may be that very person."""

from unittest.mock import patch

import pytest

from game.play import refusals
from game.play.live import threadsafe
from game.play.live.presence import Presence
from tests.support.people import Person, column, table
from tests.support.stored import age, read

pytestmark = pytest.mark.django_db


def offered(person, code, name, action="join"):
    """Send the page's own form, and return the seats that the answer says they might have."""
    response = person.post(f"/g/{code}/{action}/", {"name": name, "check_name": "on"})
    return [seat.number for seat in response.context["namesakes"]] if response.context else []


def agree(code):
    return {"request_id": read(code).request.id, "answer": "yes"}


@pytest.mark.parametrize(
    "typed", ["José Luis", "jose luis ", "JOSE  LUIS", "Jose-Luis.", "JoseLuis", "José Luis 🐍"]
)
def test_a_guest_who_returns_in_another_browser_is_asked_and_takes_no_second_seat(typed):
    code, _ = table(1, seats=3, name="Ana")
    Person().does(code, "join", name="José Luis")
    before = read(code)
    assert offered(Person(), code, typed) == [2]
    assert read(code) == before


@pytest.mark.parametrize(("first", "typed"), [("🐍", "🐍"), ("", "player 1"), ("सीता", "सीता")])
def test_any_name_that_the_lobby_shows_is_recognised(first, typed):
    assert offered(Person(), table(1, seats=2, name=first)[0], typed) == [1]


@pytest.mark.parametrize(
    ("first", "typed"),
    [("", ""), ("Ana", "Anabel"), ("Ana", "Ana 2"), ("🐍", "🐸"), ("सीता", "सीत"), ("", "Robot")],
)
def test_anybody_else_joins_in_one_tap(first, typed):
    code, ana = table(1, seats=3, name=first)
    ana.does(code, "robot")
    assert (offered(Person(), code, typed), read(code).status) == ([], "playing")


def test_a_second_ana_joins_with_her_own_token_and_a_third_is_offered_both():
    code, _ = table(1, seats=4, name="Ana")
    Person().does(code, "join", name="Ana", token="cloud")
    assert column(code, "token") == ["star", "cloud"]
    assert offered(Person(), code, "Ana") == [1, 2]


def test_a_second_tap_on_join_is_not_taken_for_a_namesake():
    code, ana = table(1, seats=3, name="Ana")
    assert ana.is_refused(code, "join", name="Ana", check_name="on") is refusals.ALREADY_SEATED


def test_adding_somebody_who_has_a_seat_to_ones_own_screen_is_checked_too():
    code, ana = table(1, seats=3)
    Person().does(code, "join", name="Ben")
    assert (offered(ana, code, "ben", "local"), read(code).status) == ([2], "waiting")


def test_a_lone_host_is_let_in_by_the_friend_who_joins():
    code, _ = table(1, seats=2, name="Ana")
    elsewhere, ben = Person(), Person()
    elsewhere.does(code, "ask", seat=1)
    ben.does(code, "join")
    ben.does(code, "answer", **agree(code))
    assert (elsewhere.seats(code), ben.seats(code)) == ([1], [2])


def test_a_lone_host_whose_request_ran_out_can_ask_again_in_one_tap():
    code, _ = table(1, seats=2, name="Ana")
    elsewhere = Person()
    elsewhere.does(code, "ask", seat=1)
    age(code, minutes=5)
    assert 'id="ask-again" name="seat" value="1"' in elsewhere.get(f"/g/{code}/").text


def test_only_their_first_browser_lets_in_somebody_who_still_has_the_lobby_open():
    code, ana, ben = table(2, seats=3)
    phone = Person()
    with patch.object(threadsafe, "presence", return_value=Presence([1, 2])):
        phone.does(code, "ask", seat=1)
        asked = ['id="let-in"' in who.get(f"/g/{code}/").text for who in (ana, ben)]
        assert asked == [True, False]
        assert ben.is_refused(code, "answer", **agree(code)) is refusals.NOT_AWAY
        ana.does(code, "answer", **agree(code))
    assert phone.seats(code) == ana.seats(code) == [1]


def test_join_is_hidden_until_the_request_is_taken_back():
    code, *_ = table(2, seats=3)
    visitor = Person()
    visitor.does(code, "ask", seat=1)
    assert 'id="join"' not in visitor.get(f"/g/{code}/").text
    Person().does(code, "never-mind")
    assert read(code).request
    visitor.does(code, "never-mind")
    page = visitor.get(f"/g/{code}/").text
    assert ('id="join"' in page, "Nobody answered" in page) == (True, False)
    assert read(code).request is None


def test_joining_from_an_older_tab_takes_the_request_back():
    code, *_ = table(2, seats=4)
    visitor = Person()
    visitor.does(code, "ask", seat=1)
    visitor.does(code, "join")
    assert read(code).request is None
