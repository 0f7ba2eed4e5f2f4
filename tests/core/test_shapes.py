from itertools import pairwise

import pytest

from game.core.board import SIDES
from game.core.shapes import CELL, centre


def test_square_1_is_bottom_left_and_100_is_top_left():
    corners = [centre(square, 10) for square in (1, 10, 91, 100)]
    assert corners == [50 + 950j, 950 + 950j, 950 + 50j, 50 + 50j]


@pytest.mark.parametrize("side", SIDES)
def test_each_square_touches_the_next(side):
    centres = [centre(square, side) for square in range(1, side * side + 1)]
    assert {abs(one - following) for one, following in pairwise(centres)} == {CELL}
