import pytest

from game.common.percentages import percent


@pytest.mark.parametrize(
    ("part", "whole", "expected"),
    [
        (5, 8, 63),
        (1, 8, 13),
        (3, 8, 38),
        (1, 3, 33),
        (2, 3, 67),
        (29, 200, 15),
        (0, 9, 0),
        (9, 9, 100),
    ],
)
def test_halves_are_rounded_up(part, whole, expected):
    assert percent(part, whole) == expected
