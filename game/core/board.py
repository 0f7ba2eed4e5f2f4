"""The one definition of the board. Rules, odds and drawing all derive from it."""

from collections.abc import Mapping
from typing import Final

START: Final = 0
GOAL: Final = 100
SIDE: Final = 10

# Foot to top.
LADDERS: Final[Mapping[int, int]] = {
    2: 38, 7: 14, 8: 31, 15: 26, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 78: 98, 87: 94,
}  # fmt: skip

# Head to tail.
SNAKES: Final[Mapping[int, int]] = {
    16: 6, 46: 25, 49: 11, 62: 19, 64: 60, 74: 53, 89: 68, 92: 88, 95: 75, 99: 80,
}  # fmt: skip
