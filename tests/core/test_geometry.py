from itertools import pairwise

from game.core.geometry import CELL, centre, token_places


def test_square_1_is_bottom_left_and_100_is_top_left():
    corners = [centre(square) for square in (1, 10, 91, 100)]
    assert corners == [50 + 950j, 950 + 950j, 950 + 50j, 50 + 50j]


def test_each_square_touches_the_next():
    assert {abs(centre(a) - centre(b)) for a, b in pairwise(range(1, 101))} == {CELL}


def test_tokens_step_aside_only_when_they_share_a_square():
    assert token_places((5, 6)) == (centre(5), centre(6))
    first, second = token_places((5, 5))
    assert first.real < centre(5).real < second.real
