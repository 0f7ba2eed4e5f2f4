"""Old names in `game.core.board`: the parts of the kata's board."""

from collections.abc import Mapping
from typing import Final

from game.core.board import KATA_BOARD

__all__ = ["GOAL", "LADDERS", "SIDE", "SNAKES"]

SIDE: Final = KATA_BOARD.side
GOAL: Final = KATA_BOARD.goal
LADDERS: Final[Mapping[int, int]] = KATA_BOARD.ladders
SNAKES: Final[Mapping[int, int]] = KATA_BOARD.snakes
