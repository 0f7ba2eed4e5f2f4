"""A board is a value: a side, and the jumps on it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from types import MappingProxyType
from typing import Any, Final, TypeGuard

START: Final = 0
SIDES: Final = range(5, 11)
JUMPS_PER_SIDE: Final = 3

Pairs = tuple[tuple[int, int], ...]


class Fault(Enum):
    """What can be wrong with a board. Pages put these into the player's language."""

    SIDE = "A board's side must be a whole number from 5 to 10"
    NOT_SQUARES = "Jumps must lead from one whole number to another"
    OFF_THE_BOARD = "A jump must start on the board before the goal, and end on the board"
    GOES_NOWHERE = "A jump must end on another square"
    TWO_STARTS = "No square may start two jumps"
    CHAINED = "No jump may end where another starts"
    TOO_MANY = "A board takes at most three jumps for each square of its side"
    TRAP = "The goal must be within reach of every square that a token can get to"
    TOO_LONG = "A token must need at most 150 throws on average, and these snakes hold it up most"


class InvalidBoardError(ValueError):
    def __init__(self, fault: Fault, squares: Iterable[int] = ()) -> None:
        self.fault = fault
        self.squares = sorted(set(squares))
        super().__init__(fault, self.squares)

    def __str__(self) -> str:
        squares = ", ".join(map(str, self.squares))
        return f"{self.fault.value}: {squares}" if squares else self.fault.value


@dataclass(frozen=True, slots=True, init=False)
class Board:
    """`jumps` leads from a ladder's foot to its top, or from a snake's head to its tail.

    Whether a game on it can end depends on the dice too: see `lengths.check_playable`.
    """

    side: int
    pairs: Pairs = field(repr=False)
    jumps: Mapping[int, int] = field(compare=False)

    def __init__(self, side: int, jumps: Mapping[int, int] | Iterable[Iterable[int]] = ()) -> None:
        pairs = _checked(side, jumps.items() if isinstance(jumps, Mapping) else jumps)
        object.__setattr__(self, "side", side)
        object.__setattr__(self, "pairs", pairs)
        object.__setattr__(self, "jumps", MappingProxyType(dict(pairs)))

    def __repr__(self) -> str:
        return f"Board(side={self.side}, jumps={dict(self.pairs)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Board, (self.side, self.pairs)  # A mapping proxy cannot be pickled or copied.

    @property
    def goal(self) -> int:
        return self.side * self.side

    @property
    def ladders(self) -> dict[int, int]:
        return {start: end for start, end in self.pairs if end > start}

    @property
    def snakes(self) -> dict[int, int]:
        return {start: end for start, end in self.pairs if end < start}


def is_whole(number: object) -> TypeGuard[int]:
    return isinstance(number, int) and not isinstance(number, bool)


def _checked(side: int, jumps: Iterable[Iterable[int]]) -> Pairs:
    if not is_whole(side) or side not in SIDES:
        raise InvalidBoardError(Fault.SIDE)
    try:
        pairs = [(start, end) for start, end in jumps]
    except (TypeError, ValueError):
        raise InvalidBoardError(Fault.NOT_SQUARES) from None
    if not all(is_whole(square) for pair in pairs for square in pair):
        raise InvalidBoardError(Fault.NOT_SQUARES)
    goal = side * side
    starts = Counter(start for start, _ in pairs)
    at_fault = {
        Fault.OFF_THE_BOARD: [start for start in starts if not START < start < goal]
        + [end for _, end in pairs if not START < end <= goal],
        Fault.GOES_NOWHERE: [start for start, end in pairs if start == end],
        Fault.TWO_STARTS: [start for start, count in starts.items() if count > 1],
        Fault.CHAINED: [end for _, end in pairs if end in starts],
        Fault.TOO_MANY: list(starts)[side * JUMPS_PER_SIDE :],
    }
    for fault, squares in at_fault.items():
        if squares:
            raise InvalidBoardError(fault, squares)
    return tuple(sorted(pairs))


KATA_BOARD: Final = Board(side=10, jumps={
    2: 38, 7: 14, 8: 31, 15: 26, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 78: 98, 87: 94,
    16: 6, 46: 25, 49: 11, 62: 19, 64: 60, 74: 53, 89: 68, 92: 88, 95: 75, 99: 80,
})  # fmt: skip
