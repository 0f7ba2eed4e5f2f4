"""The chances and the length of a race between tokens that never affect each other.

All that the race needs to know of a token is its survival curve: `curve[t]` is the chance that the
token has still not reached the goal after t turns of its own, so `curve[0]` is 1. A seat wins on
its turn t if it finishes then, while the seats that move before it are still racing after t turns,
and those that move after it are still racing after t - 1.

A curve never ends, but it soon shrinks by the same factor in every turn. So a curve is stored only
until it has settled, and the rest of it is summed as a geometric series.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from math import prod
from operator import mul
from typing import Final

from game.core.rules import State

Curve = Sequence[float]

# A curve has settled when the chance of finishing in a turn changes by less than this fraction of
# itself from one turn to the next, or when the chance of still racing is negligible.
SETTLED: Final = 1e-7
NEGLIGIBLE: Final = 1e-10


def chances(state: State, curves: Iterable[Curve]) -> list[float]:
    """Each seat's chance of winning, given one curve for each seat, all of the same length.

    The curves of a finished game are never read, so a token on the goal needs none.
    """
    seats = len(state.squares)
    if state.winner is not None:
        return [float(seat == state.winner) for seat in range(1, seats + 1)]
    first = state.turn - 1
    by_seat = list(curves)
    in_order = by_seat[first:] + by_seat[:first]
    rate = prod(map(_final_rate, in_order))
    # For each round, the chance that those who move before a seat are still racing after it, and
    # the chance that the seat and those who move after it were still racing as it began.
    earlier = list(accumulate((curve[1:] for curve in in_order[:-1]), _products))
    later = list(accumulate((curve[:-1] for curve in reversed(in_order)), _products))[::-1]
    # How many turns each seat gets on average. The next seat gets one turn fewer exactly when this
    # seat wins, so the difference between their means is this seat's chance.
    turns = [_sum_with_tail(one, rate) for one in (later[0], *map(_products, earlier, later[1:]))]
    wins = [min(1.0, max(0.0, own - next_)) for own, next_ in pairwise([*turns, turns[0] - 1])]
    return wins[seats - first :] + wins[: seats - first]


def mean_moves(curve: Curve, moves_by_turn: Iterable[float], seats: int) -> float:
    """The mean number of moves that all the seats make together, if each starts with this curve.

    `moves_by_turn` gives the mean moves that a token alone on the board makes in its first turn, in
    its second, and so on. A token that has already finished counts as making none.
    """
    rounds = [
        moves * sum(after**earlier * before ** (seats - 1 - earlier) for earlier in range(seats))
        for moves, before, after in zip(moves_by_turn, curve, curve[1:], strict=False)
    ]
    return _sum_with_tail(rounds, _final_rate(curve) ** seats)


def has_settled(rows: Sequence[Sequence[float]]) -> bool:
    """Whether these curves are long enough. Row t holds every curve's value after t turns."""
    if len(rows) < 3:
        return False
    return all(
        last < NEGLIGIBLE or abs(last / second - second / first) <= SETTLED * (1 - last / second)
        for first, second, last in zip(*rows[-3:], strict=True)
    )


def _final_rate(curve: Curve) -> float:
    """The factor by which the curve shrinks in its last stored turn."""
    return curve[-1] / curve[-2] if curve[-2] else 0.0


def _products(left: Sequence[float], right: Sequence[float]) -> Sequence[float]:
    return list(map(mul, left, right))


def _sum_with_tail(terms: Sequence[float], rate: float) -> float:
    """The sum of these terms, and of the geometric series that continues them at this rate."""
    return sum(terms) + (terms[-1] * rate / (1 - rate) if rate < 1 else 0)
