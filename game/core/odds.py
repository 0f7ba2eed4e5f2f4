"""Exact chances of winning.

Tokens never affect each other, so one survival curve for each square is enough, for any number of
seats. This module computes the curves, and `race` turns them into chances.
"""

from array import array
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Final
from weakref import WeakValueDictionary

from game import compat
from game.core import race
from game.core.board import START
from game.core.chain import Chain, dot
from game.core.rules import CLASSIC, Rules, State
from game.core.solver import solver

MOST_TURNS: Final = 600  # A curve that has not settled by this turn is cut off here.
BOARDS_KEPT: Final = 64


class Odds:
    """One solved board, under some dice and finish. Get it from `odds_for`."""

    def __init__(self, rules: Rules) -> None:
        chain = Chain(rules)
        turns, throws = chain.turns()
        racing, throwing = [[1.0] * chain.goal], [throws[START]]
        ends = list(zip(*turns, strict=True))
        whereabouts = turns[START]
        while len(racing) < MOST_TURNS and not race.has_settled(racing):
            racing.append([dot(turn, racing[-1]) for turn in turns])
            throwing.append(dot(whereabouts, throws))
            whereabouts = [dot(whereabouts, end) for end in ends]
        self._curves = [array("d", one) for one in zip(*racing, strict=True)]
        self._throwing = throwing  # The mean throws that a token makes in each of its turns.

    def chances(self, state: State) -> list[float]:
        """Each seat's chance of winning."""
        return race.chances(state, (self._curves[square] for square in state.squares))

    def mean_throws(self, seats: int) -> float:
        """How many throws a whole game takes on average."""
        return race.mean_moves(self._curves[START], self._throwing, seats)


# Every solved board that is still in use: by an open game, or as one of the latest to be asked for.
_solved: Final[WeakValueDictionary[Rules, Odds]] = WeakValueDictionary()


def odds_for(rules: Rules) -> Odds:
    """Solving takes a tenth of a second, so a server must not call this on its event loop."""
    return _recent(_for_any_seats(rules))


def odds_if_solved(rules: Rules) -> Odds | None:
    return _solved.get(_for_any_seats(rules))


@lru_cache(BOARDS_KEPT)
def _recent(rules: Rules) -> Odds:
    return _solved.get(rules) or _solved.setdefault(rules, solver.run(Odds, rules))


def _for_any_seats(rules: Rules) -> Rules:
    return replace(rules, seats=CLASSIC.seats)


if not TYPE_CHECKING:
    __getattr__ = compat.old_names(__name__)
