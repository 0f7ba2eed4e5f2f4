"""Old names in `game.core.rules`: the kata's rules as functions."""

from collections.abc import Iterable
from typing import Final

from game.core.rules import CLASSIC, Dice, Outcome, State

__all__ = ["SEATS", "advance", "other", "replay"]

SEATS: Final = tuple(CLASSIC.seat_numbers)


def other(seat: int) -> int:
    return 3 - seat


def advance(state: State, die1: int, die2: int) -> Outcome:
    return CLASSIC.advance(state, (die1, die2))


def replay(throws: Iterable[Dice]) -> tuple[Outcome, ...]:
    return CLASSIC.replay(throws)
