"""Exact chances of winning.

Tokens never affect each other, so a game is a race of independent chains. A seat wins on its turn
t if it finishes then, while those who throw before it are still racing after t turns and those
who throw after it are after t - 1. So one table is enough, for any number of seats: the chance of
still racing after t turns, from each square.
"""

from array import array
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, pairwise
from math import prod
from operator import mul
from typing import Final
from weakref import WeakValueDictionary

from game.core.board import START
from game.core.chain import Chain, Row, dot
from game.core.rules import CLASSIC, Rules, State
from game.core.solver import solver

# The table ends when each square's chance of finishing in a turn changes by less than this share.
# From there on every sum is a geometric series.
SETTLED: Final = 1e-7
MOST_TURNS: Final = 600
NEGLIGIBLE: Final = 1e-10
BOARDS_KEPT: Final = 64

Chances = dict[int, float]  # A released name.


class Odds:
    """One solved board, under some dice and finish. Get it from `odds_for`."""

    def __init__(self, rules: Rules) -> None:
        chain = Chain(rules)
        turns, throws = chain.turns()
        racing, throwing = [[1.0] * chain.goal], [throws[START]]
        ends = list(zip(*turns, strict=True))
        whereabouts = turns[START]
        while len(racing) < MOST_TURNS and not _has_settled(racing):
            racing.append([dot(turn, racing[-1]) for turn in turns])
            throwing.append(dot(whereabouts, throws))
            whereabouts = [dot(whereabouts, end) for end in ends]
        self._racing: list[Sequence[float]] = [array("d", one) for one in zip(*racing, strict=True)]
        self._throwing = throwing  # The mean throws that a token makes in each of its turns.

    def chances(self, state: State) -> list[float]:
        """Each seat's chance of winning."""
        seats = len(state.squares)
        if state.winner is not None:
            return [float(seat == state.winner) for seat in range(1, seats + 1)]
        first = state.turn - 1
        tables = [self._racing[square] for square in state.squares[first:] + state.squares[:first]]
        rate = prod(map(_rate, tables))
        # For each round, the chance that those who throw before a seat are still racing after it,
        # and that the seat and those who throw after it were still racing as it began.
        earlier = list(accumulate((table[1:] for table in tables[:-1]), _products))
        later = list(accumulate((table[:-1] for table in reversed(tables)), _products))[::-1]
        # How many turns each seat gets on average. The next seat gets one fewer just when it wins.
        turns = [_series(one, rate) for one in (later[0], *map(_products, earlier, later[1:]))]
        chances = [
            min(1.0, max(0.0, own - next_)) for own, next_ in pairwise([*turns, turns[0] - 1])
        ]
        return chances[seats - first :] + chances[: seats - first]

    def mean_throws(self, seats: int) -> float:
        """How many throws a whole game takes on average."""
        racing = self._racing[START]
        terms = [
            throws
            * sum(after**earlier * before ** (seats - 1 - earlier) for earlier in range(seats))
            for throws, before, after in zip(self._throwing, racing, racing[1:], strict=False)
        ]
        return _series(terms, _rate(racing) ** seats)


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


def _has_settled(racing: list[Row]) -> bool:
    if len(racing) < 3:
        return False
    return all(
        last < NEGLIGIBLE or abs(last / second - second / first) <= SETTLED * (1 - last / second)
        for first, second, last in zip(*racing[-3:], strict=True)
    )


def _rate(racing: Sequence[float]) -> float:
    """The chance of still racing after one more turn, at the table's end."""
    return racing[-1] / racing[-2] if racing[-2] else 0.0


def _products(left: Sequence[float], right: Sequence[float]) -> Sequence[float]:
    return list(map(mul, left, right))


def _series(terms: Sequence[float], rate: float) -> float:
    """The sum of these terms, and of all that follow the last at this rate."""
    return sum(terms) + (terms[-1] * rate / (1 - rate) if rate < 1 else 0)


# Released names for the kata's game.


def first_seat_odds(state: State) -> float:
    return odds_for(CLASSIC).chances(state)[0]


def thrower_odds(thrower: int, opponent: int) -> float:
    return first_seat_odds(State((thrower, opponent)))
