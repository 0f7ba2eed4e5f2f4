"""The rules: one pure function from a state and two dice to the next state."""

from collections.abc import Iterable
from functools import cache
from typing import Final, Literal, NamedTuple

from game.core.board import GOAL, LADDERS, SNAKES, START

SEATS: Final = (1, 2)
FACES: Final = range(1, 7)

Dice = tuple[int, int]
Jump = Literal["ladder", "snake"]


class GameOverError(Exception):
    """Somebody has already won."""


class State(NamedTuple):
    """Where both tokens stand, and who throws next (or threw last, once there is a winner)."""

    squares: tuple[int, int] = (START, START)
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


def other(seat: int) -> int:
    return 3 - seat


def advance(state: State, die1: int, die2: int) -> Outcome:
    """Throw for whoever is on turn."""
    _check_die(die1)
    _check_die(die2)
    if state.winner is not None:
        raise GameOverError
    seat = state.turn
    throw = _count(seat, state.square_of(seat), (die1, die2))
    first, second = state.squares
    squares = (throw.square, second) if seat == 1 else (first, throw.square)
    if throw.square == GOAL:
        return Outcome(State(squares, seat, winner=seat), throw)
    return Outcome(State(squares, seat if die1 == die2 else other(seat)), throw)


def replay(throws: Iterable[Dice]) -> tuple[Outcome, ...]:
    """The outcome of each throw of a game, from its start."""
    state = State()
    history = []
    for dice in throws:
        outcome = advance(state, *dice)
        history.append(outcome)
        state = outcome.state
    return tuple(history)


@cache  # There are only 7,200 different throws, so every open game shares them.
def _count(seat: int, start: int, dice: Dice) -> Throw:
    counted = range(start + 1, start + sum(dice) + 1)
    steps = tuple(GOAL - abs(GOAL - square) for square in counted)
    landing = steps[-1]
    if landing in LADDERS:
        return Throw(seat, dice, steps, "ladder", LADDERS[landing])
    if landing in SNAKES:
        return Throw(seat, dice, steps, "snake", SNAKES[landing])
    return Throw(seat, dice, steps, None, landing)


def _check_die(die: object) -> None:
    if not isinstance(die, int) or isinstance(die, bool):
        raise TypeError(f"A die must be an integer from 1 to 6, not {die!r}")
    if die not in FACES:
        raise ValueError(f"A die must be an integer from 1 to 6, not {die!r}")
