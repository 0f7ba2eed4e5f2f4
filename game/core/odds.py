"""Exact chances of winning.

Tokens never affect each other, so one survival curve for each square is enough, for any number of
seats. This module computes the curves, and `race` turns them into chances.
"""

from array import array
from typing import Final

from game.core import race
from game.core.board import START
from game.core.chain import Chain, dot
from game.core.rules import Rules, State
from game.core.solved import SolvedBoards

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


solved_boards: Final = SolvedBoards(Odds, keep=BOARDS_KEPT)


def odds_for(rules: Rules) -> Odds:
    """Solving takes a tenth of a second, so a server must not call this on its event loop."""
    return solved_boards.get(rules)
