"""Exact chances of winning.

Tokens never affect each other, so a game is a race of independent chains. A seat wins on its turn
t if it finishes then, while those who throw before it are still racing after t turns and those
who throw after it are after t - 1. So one table is enough, for any number of seats: the chance of
still racing after t turns, from each square.
"""

from array import array
from dataclasses import replace
from functools import lru_cache
from math import prod
from operator import mul, sub
from typing import Final
from weakref import WeakValueDictionary

from game.core.board import START
from game.core.chain import Chain, Row, dot, give_way
from game.core.rules import CLASSIC, Rules, State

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
            give_way()
            throwing.append(dot(whereabouts, throws))
            whereabouts = [dot(whereabouts, end) for end in ends]
            give_way()
        self._racing = [array("d", column) for column in zip(*racing, strict=True)]
        self._throwing = throwing  # The mean throws that a token makes in each of its turns.

    def chances(self, state: State) -> list[float]:
        """Each seat's chance of winning."""
        seats = len(state.squares)
        if state.winner is not None:
            return [float(seat == state.winner) for seat in range(1, seats + 1)]
        order = [(state.turn - 1 + place) % seats for place in range(seats)]
        tables = [self._racing[state.squares[index]] for index in order]
        rate = prod(map(_rate, tables))
        chances = [0.0] * seats
        # The chance that the game lasts until each seat's turn t, less that it outlasts that turn.
        lasting = [_products([table[:-1] for table in tables])]
        for place, index in enumerate(order, 1):
            done, due = tables[:place], tables[place:]
            lasting.append(_products([t[1:] for t in done] + [t[:-1] for t in due]))
            chances[index] = max(0.0, _series(list(map(sub, *lasting[-2:])), rate))
        total = sum(chances)  # Not quite 1 only if the table was cut short.
        return [chance / total if total else 1 / seats for chance in chances]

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
    return _solved.get(rules) or _solved.setdefault(rules, Odds(rules))


def _for_any_seats(rules: Rules) -> Rules:
    return replace(rules, seats=CLASSIC.seats)


def _has_settled(racing: list[Row]) -> bool:
    if len(racing) < 3:
        return False
    return all(
        last < NEGLIGIBLE or abs(last / second - second / first) <= SETTLED * (1 - last / second)
        for first, second, last in zip(*racing[-3:], strict=True)
    )


def _rate(racing: "array[float]") -> float:
    """The chance of still racing after one more turn, at the table's end."""
    return racing[-1] / racing[-2] if racing[-2] else 0.0


def _products(tables: list["array[float]"]) -> Row:
    first, *others = tables
    products = iter(first)
    for table in others:
        products = map(mul, products, table)
    return list(products)


def _series(terms: Row, rate: float) -> float:
    """The sum of these terms, and of all that follow the last at this rate."""
    return sum(terms) + (terms[-1] * rate / (1 - rate) if rate < 1 else 0)


# Released names for the kata's game.


def first_seat_odds(state: State) -> float:
    return odds_for(CLASSIC).chances(state)[0]


def thrower_odds(thrower: int, opponent: int) -> float:
    return first_seat_odds(State((thrower, opponent)))
