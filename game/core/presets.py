"""The games that are offered ready-made."""

from typing import Final, NamedTuple

from game.core.rules import CLASSIC, Finish, Rules
from game.core.stock import STOCK_BOARDS


class Preset(NamedTuple):
    board: str = "classic"
    dice: int = CLASSIC.dice
    finish: Finish = CLASSIC.finish
    counting: str = ""  # One of `game.models.Counting`, or empty.

    def rules(self, seats: int) -> Rules:
        return Rules(seats, self.dice, self.finish, STOCK_BOARDS[self.board])


PRESETS: Final = {
    "classic": Preset(),
    "quick": Preset(finish="reach"),
    "little": Preset("small", dice=1, finish="reach", counting="on"),
}
