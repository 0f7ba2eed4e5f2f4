"""Exact chances of winning, from the board's Markov chain.

Tokens never affect each other, so a game is a race between two independent chains. A turn is one
throw and all the doubles that follow it. Whoever throws next wins if they need no more turns than
the other, so one table is enough: the chance of still racing after t turns, from each square.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import pairwise, product
from operator import mul
from typing import Final

from game.core.board import GOAL
from game.core.rules import FACES, State, advance, other

# Both infinite sums stop when what they leave out is below this.
NEGLIGIBLE: Final = 1e-10

Chances = dict[int, float]


def first_seat_odds(state: State) -> float:
    """Seat 1's chance of winning from this state."""
    if state.winner is not None:
        return float(state.winner == 1)
    chance = thrower_odds(state.square_of(state.turn), state.square_of(other(state.turn)))
    return chance if state.turn == 1 else 1 - chance


@cache
def thrower_odds(thrower: int, opponent: int) -> float:
    """The chance of winning for the player about to throw, given the two tokens' squares."""
    racing = _still_racing()
    finishes_on_turn = (before - after for before, after in pairwise(racing[thrower]))
    return _dot(finishes_on_turn, racing[opponent])


@cache
def _still_racing() -> list[tuple[float, ...]]:
    """For each square, the chance that a token there has not won after 0, 1, 2... turns."""
    throws = [_one_throw(square) for square in range(GOAL)]
    turns = [_one_turn(square, throws) for square in range(GOAL)]
    table = [[1.0] * GOAL]
    while max(latest := table[-1]) ** 2 > NEGLIGIBLE:  # A game lasts while both tokens race.
        table.append([_dot(turn.values(), map(latest.__getitem__, turn)) for turn in turns])
    return list(zip(*table, strict=True))


def _one_throw(square: int) -> tuple[Chances, Chances]:
    """Where a throw that does not win leads: passing the turn, and throwing again."""
    passes: Chances = defaultdict(float)
    again: Chances = defaultdict(float)
    for dice in product(FACES, repeat=2):
        state, throw = advance(State((square, 0)), *dice)
        if state.winner is None:
            (again if state.turn == throw.seat else passes)[throw.square] += 1 / len(FACES) ** 2
    return passes, again


def _one_turn(square: int, throws: list[tuple[Chances, Chances]]) -> Chances:
    """Where a whole turn that does not win ends."""
    ends: Chances = defaultdict(float)
    throwing: Chances = {square: 1.0}
    while sum(throwing.values()) > NEGLIGIBLE:
        throwing_again: Chances = defaultdict(float)
        for start, reached in throwing.items():
            for total, leads_to in zip((ends, throwing_again), throws[start], strict=True):
                for end, chance in leads_to.items():
                    total[end] += reached * chance
        throwing = throwing_again
    return ends


def _dot(left: Iterable[float], right: Iterable[float]) -> float:
    total: float = sum(map(mul, left, right))
    return total
