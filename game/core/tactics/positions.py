"""The arithmetic that solves a board, for one token alone on it.

A position is the moment between playing a die and drawing the next: a square, and the two dice that
were kept. A board has at most 2,100 positions, against 5,600 pairs of a square and a whole hand, so
this is the cheaper moment to compute and to store. Positions are numbered, so that a table with a
value for each of them is a plain list.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations_with_replacement, product
from operator import sub
from typing import Final

from game.core.lengths import reachable_squares
from game.core.rules import FACES, Rules
from game.core.tactics.rules import HAND_SIZE, Hand, Kept, kept_after

FINISHED: Final = 0  # The number of every position on the goal.
ALL_HANDS: Final[Sequence[Hand]] = tuple(combinations_with_replacement(FACES, HAND_SIZE))
ALL_KEPT: Final[Sequence[Kept]] = tuple(combinations_with_replacement(FACES, HAND_SIZE - 1))

PRECISION: Final = 1e-10  # The means are final when a sweep changes none by more than this.
SWEEPS_PER_POLICY: Final = 20  # A sweep is several times cheaper than choosing the dice again.

# A policy is a way of choosing dice. It has a row for each position from number 1 on, which gives
# the position that the next move leads to, for each of the six faces that can be drawn first.
Policy = list[list[int]]


class Positions:
    """The positions that a token can get to, and the moves between them."""

    def __init__(self, rules: Rules) -> None:
        # The squares nearest to the goal come first, so a sweep mostly reads means it has updated.
        squares = sorted(reachable_squares(rules) - {rules.board.goal}, reverse=True)
        self._positions = list(product(squares, ALL_KEPT))
        self.numbers: dict[tuple[int, Kept], int] = {
            **{(rules.board.goal, kept): FINISHED for kept in ALL_KEPT},
            **{position: number for number, position in enumerate(self._positions, start=1)},
        }
        self.ends = {
            square: {die: rules.destination(square, die).square for die in FACES}
            for square in squares
        }
        # From each square and hand, the position that each die leads to.
        self._moves = {
            (square, hand): {
                die: self.numbers[self.ends[square][die], kept_after(hand, die)] for die in hand
            }
            for square, hand in product(squares, ALL_HANDS)
        }
        # For each position, the square and hand that each of the six draws makes, as an index into
        # `_moves`.
        index = {key: place for place, key in enumerate(self._moves)}
        self._draws = [
            [index[square, tuple(sorted((*kept, drawn)))] for drawn in FACES]
            for square, kept in self._positions
        ]

    def policy(self, choose: Callable[[int, Hand], int]) -> Policy:
        """The policy of a player who always plays the die `choose(square, hand)`."""
        return self._policy([moves[choose(*key)] for key, moves in self._moves.items()])

    def least_mean_turns(self) -> list[float]:
        """For each position, the mean turns to the goal when every die is chosen to minimise them.

        The method is modified policy iteration: choose the dice that look best by the present
        means, improve the means for those choices, and repeat until nothing changes.
        """
        means = [0.0] * (1 + len(self._positions))
        while True:
            mean_of = means.__getitem__
            policy = self._policy([min(one.values(), key=mean_of) for one in self._moves.values()])
            before = means.copy()
            _sweep(means, policy)
            if max(map(abs, map(sub, means, before))) <= PRECISION:
                return means
            for _ in range(SWEEPS_PER_POLICY):
                _sweep(means, policy)

    def _policy(self, chosen: Sequence[int]) -> Policy:
        """`chosen` gives the position that is moved to from each square and hand of `_moves`."""
        return [[chosen[place] for place in draws] for draws in self._draws]


def still_racing(policy: Policy) -> Iterator[list[float]]:
    """For 0, 1, 2... more turns, each position's chance of not having finished after them."""
    row = [0.0] + [1.0] * len(policy)
    while True:
        yield row
        row = [0.0] + [
            (row[a] + row[b] + row[c] + row[d] + row[e] + row[f]) / 6 for a, b, c, d, e, f in policy
        ]


def _sweep(means: list[float], policy: Policy) -> None:
    """Sets each mean to one turn plus the average of the six means that can follow it."""
    for number, (a, b, c, d, e, f) in enumerate(policy, start=1):
        means[number] = 1 + (means[a] + means[b] + means[c] + means[d] + means[e] + means[f]) / 6
