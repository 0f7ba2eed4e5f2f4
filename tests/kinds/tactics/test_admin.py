"""Games of Tactics in the admin panel."""

import pytest

from game.kinds.tactics.kind import Tactics
from game.models import Game
from tests.support.panel import LIST, exported, page_of, rows, words
from tests.support.stored import new_game, throw

pytestmark = pytest.mark.django_db


def test_the_page_and_the_export_show_hands_choices_and_their_cost(admin):
    game = new_game(browser="ana", mode="computer", name="Ana", kind=Tactics("sharp"))
    Game.objects.update(deal={"hands": [[1, 3, 5], [1, 3, 5]]})
    throw(game, (6, 1), die=3)
    game = throw(game, (2, 1), die=1)
    page = admin.get(page_of(game)).text
    assert [row[1:5] for row in rows(page, "moves")] == [
        ["Ana", "3", "3", "1 · 3 · 5 New face: 6 Quickest: 1. Turns lost: 0.13"],
        ["Robot", "1", "1", "1 · 3 · 5 New face: 2 ✓ The quickest die"],
    ]
    assert "Square 3 · Hand 1 · 5 · 6" in words(page)
    assert "plays 1 and ends on 1." in page
    assert "Robots Sharp" in words(page)
    columns = ("Die 1", "Question", "Hand", "New face", "Quickest die", "Turns lost")
    assert [[row[one] for one in columns] for row in exported(admin, f"{LIST}export/moves/")] == [
        ["3", "", "1 · 3 · 5", "6", "1", "0.13"],
        ["1", "", "1 · 3 · 5", "2", "1", "0.0"],
    ]


def test_a_lobby_has_no_hands_yet(admin):
    game = new_game(browser="ana", name="Ana", kind=Tactics())
    page = words(admin.get(f"{LIST}{game.pk}/change/").text)
    assert "Square 0" in page
    assert "Hand" not in page
