"""The games that are offered ready-made."""

from typing import Final, NamedTuple

from game.core.rules import CLASSIC, Finish, Rules
from game.core.stock import STOCK_BOARDS

# A form's `counting` has this value for the level in which a child taps only the landing square.
ADDING: Final = "add"


def counting_level(counting: bool, adding: bool) -> bool | str:
    """Return a game's two stored switches as the one value that forms and wording use."""
    return ADDING if adding else counting


class Preset(NamedTuple):
    board: str = "classic"
    dice: int = CLASSIC.dice
    finish: Finish = CLASSIC.finish
    counting: bool = False

    def rules(self, seats: int) -> Rules:
        return Rules(seats, self.dice, self.finish, STOCK_BOARDS[self.board])


PRESETS: Final = {
    "classic": Preset(),
    "quick": Preset(finish="reach"),
    "little": Preset("small", dice=1, finish="reach", counting=True),
}
