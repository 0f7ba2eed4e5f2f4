"""The rules are a value, and one pure function leads from a state and the dice to the next."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Final, Literal, NamedTuple, get_args

from game.core.board import KATA_BOARD, START, Board, is_whole

Dice = tuple[int, ...]
Jump = Literal["ladder", "snake"]
Finish = Literal["bounce", "reach"]

FACES: Final = range(1, 7)
SEAT_COUNTS: Final = range(2, 7)
DICE_COUNTS: Final = (2, 1)
FINISHES: Final[tuple[Finish, ...]] = get_args(Finish)


class GameOverError(Exception):
    """Somebody has already won."""


class State(NamedTuple):
    """Where each token stands, and who throws next (or threw last, once there is a winner)."""

    squares: tuple[int, ...] = (START, START)
    turn: int = 1
    winner: int | None = None

    def square_of(self, seat: int) -> int:
        return self.squares[seat - 1]


class Throw(NamedTuple):
    """What one throw did. `steps` is every square counted; `square` is where the token ends."""

    seat: int
    dice: Dice
    steps: tuple[int, ...]
    jump: Jump | None
    square: int


class Outcome(NamedTuple):
    state: State
    throw: Throw

    @property
    def again(self) -> bool:
        """Whether the same seat throws next."""
        return self.state.winner is None and self.state.turn == self.throw.seat


class Destination(NamedTuple):
    """Where a throw takes a token."""

    landing: int  # The square on which the counting stops.
    jump: Jump | None  # The ladder or snake that starts there, if any.
    square: int  # The square on which the token ends.


@dataclass(frozen=True, slots=True)
class Rules:
    seats: int = 2
    dice: int = 2
    finish: Finish = "bounce"
    board: Board = KATA_BOARD
    extra_throws: bool = True  # Whether a double, or a six with one die, earns another throw.
    allows_one_die: bool = False  # In place of two. Such a throw never earns another.

    def __post_init__(self) -> None:
        if not is_whole(self.seats) or self.seats not in SEAT_COUNTS:
            raise ValueError(f"A game has from 2 to 6 players, not {self.seats!r}")
        if not is_whole(self.dice) or self.dice not in DICE_COUNTS:
            raise ValueError(f"A game has 1 or 2 dice, not {self.dice!r}")
        if self.finish not in FINISHES:
            raise ValueError(f"The finish must be 'bounce' or 'reach', not {self.finish!r}")
        if not isinstance(self.board, Board):
            raise ValueError(f"The board must be a Board, not {self.board!r}")

    @property
    def seat_numbers(self) -> range:
        return range(1, self.seats + 1)

    @property
    def start(self) -> State:
        return State((START,) * self.seats)

    @property
    def dice_counts(self) -> tuple[int, ...]:
        """How many dice a throw may have."""
        return (2, 1) if self.allows_one_die else (self.dice,)

    def advance(self, state: State, dice: Dice) -> Outcome:
        """Throw for whoever is on turn."""
        self._check(dice)
        if state.winner is not None:
            raise GameOverError
        seat = state.turn
        steps = _steps(state.square_of(seat), sum(dice), self.board.goal, self.finish)
        landing = steps[-1]
        square = self.board.jumps.get(landing, landing)
        jump: Jump | None = None if square == landing else "ladder" if square > landing else "snake"
        throw = Throw(seat, dice, steps, jump, square)
        squares = (*state.squares[: seat - 1], square, *state.squares[seat:])
        if square == self.board.goal:
            return Outcome(State(squares, seat, winner=seat), throw)
        turn = seat if self.throws_again(dice) else seat % self.seats + 1
        return Outcome(State(squares, turn), throw)

    def destination(self, square: int, *dice: int) -> Destination:
        throw = self.advance(State((square,) * self.seats), dice).throw
        return Destination(throw.steps[-1], throw.jump, throw.square)

    def replay(self, throws: Iterable[Dice]) -> tuple[Outcome, ...]:
        """The outcome of each throw of a game, from its start."""
        state = self.start
        history = []
        for dice in throws:
            outcome = self.advance(state, tuple(dice))
            history.append(outcome)
            state = outcome.state
        return tuple(history)

    def throws_again(self, dice: Dice) -> bool:
        """A double gives another throw, and so does a six in a game with one die."""
        if not self.extra_throws or len(dice) < self.dice:
            return False
        return dice[0] == (dice[1] if self.dice == 2 else FACES[-1])

    def _check(self, dice: Dice) -> None:
        if len(dice) not in self.dice_counts:
            raise TypeError(f"The number of dice in this game is {self.dice}, not {len(dice)}")
        for die in dice:
            if not is_whole(die):
                raise TypeError(f"A die must be an integer from 1 to 6, not {die!r}")
            if die not in FACES:
                raise ValueError(f"A die must be an integer from 1 to 6, not {die!r}")


@cache  # There are only a few thousand different counts, so every open game shares them.
def _steps(start: int, count: int, goal: int, finish: Finish) -> tuple[int, ...]:
    counted = range(start + 1, start + count + 1)
    if finish == "reach":
        return tuple(square for square in counted if square <= goal)
    return tuple(goal - abs(goal - square) for square in counted)


CLASSIC: Final = Rules()
