"""Players who change their own names, and a table that empties one."""

import pytest

from game.play import refusals
from tests.support.people import Person, column, table
from tests.support.stored import finish

pytestmark = pytest.mark.django_db


def test_a_player_corrects_or_empties_their_name_in_the_whole_series_and_for_the_next():
    first, ana, _ = table(2, name="Anq")
    second = ana.does(finish(first).code, "rematch")
    ana.does(second, "name", seat=2, name=" Ana ")
    assert (column(first, "name"), column(second, "name")) == (["Ana", ""], ["", "Ana"])
    assert 'value="Ana"' in ana.get("/").text
    ana.does(first, "name", seat=1, name="")
    assert column(second, "name") == ["", ""]


def test_a_player_renames_only_the_people_on_their_own_screen():
    code, ana, ben = table(2, seats=5, name="Ana")
    ana.does(code, "local")
    ana.does(code, "robot")
    for seat in (1, 3, 4, 5):
        assert ben.is_refused(code, "name", seat=seat, name="") is refusals.NOT_YOUR_SEAT
    ana.does(code, "name", seat=3, name="Eva")
    assert column(code, "name") == ["Ana", "", "Eva", "Robot"]
    assert 'value="Ana"' in ana.get("/").text


def test_the_table_empties_a_persons_name_and_writes_none():
    screen = Person()
    code = screen.create(mode="screen", seats=3)
    Person().does(code, "join", name="Rude")
    screen.does(code, "robot")
    for seat, name in [(1, "Ruder"), (2, ""), (3, "")]:
        assert screen.is_refused(code, "name", seat=seat, name=name) is refusals.NOT_YOUR_SEAT
    screen.does(code, "name", seat=1)
    assert column(code, "name") == ["", "Robot"]


def test_a_bad_name_gets_400_with_the_reason_and_what_was_typed():
    code, ana, _ = table(2, name="Ana")
    response = ana.post(f"/g/{code}/name/", {"seat": 1, "name": "<" * 41})
    assert (response.status_code, column(code, "name")) == (400, ["Ana", ""])
    assert "That one has 41" in response.text
    assert f'value="{"&lt;" * 41}"' in response.text


def test_every_name_on_one_screen_is_saved_together_or_kept_in_the_form():
    ana = Person()
    code = ana.create(mode="local", name="Anq", name2="Bem")
    response = ana.post(f"/g/{code}/name/", {"seat": [1, 2], "name": ["Ana", "B" * 41]})
    assert (response.status_code, column(code, "name")) == (400, ["Anq", "Bem"])
    assert all(f'value="{typed}"' in response.text for typed in ("Ana", "B" * 41))
    ana.does(code, "name", seat=[1, 2], name=["Ana", "Ben"])
    assert column(code, "name") == ["Ana", "Ben"]


def test_one_seat_that_is_not_theirs_saves_no_name():
    code, ana, _ = table(2)
    assert ana.is_refused(code, "name", seat=[1, 2], name=["A", "B"]) is refusals.NOT_YOUR_SEAT


@pytest.mark.parametrize(
    "fields", [{}, {"seat": 7}, {"seat": 1, "name": ["A", "B"]}, {"seat": [1] * 7}]
)
def test_names_without_a_seat_each_get_400(fields):
    code, ana, _ = table(2)
    response = ana.post(f"/g/{code}/name/", fields)
    assert (response.status_code, "Choose one of the seats." in response.text) == (400, True)
