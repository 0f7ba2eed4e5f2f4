"""The games that are offered ready-made."""

from typing import Final, NamedTuple

from game.core.rules import CLASSIC, Finish


class Preset(NamedTuple):
    board: str = "classic"
    dice: int = CLASSIC.dice
    finish: Finish = CLASSIC.finish
    counting: bool = False


PRESETS: Final = {
    "classic": Preset(),
    "quick": Preset(finish="reach"),
    "little": Preset("small", dice=1, finish="reach", counting=True),
}
