"""A solved board: the mean turns to the goal, the quickest die, each die's cost and the chances."""

from array import array
from collections.abc import Sequence
from functools import partial
from itertools import islice, product
from statistics import fmean
from typing import Final

from game.core import race
from game.core.board import START
from game.core.lengths import measure_journey
from game.core.rules import FACES, Rules, State
from game.core.solved import SolvedBoards
from game.core.tactics.positions import Policy, Positions, still_racing
from game.core.tactics.rules import Hand, furthest, hand_of, kept_after

TIE: Final = 1e-6  # Dice whose mean turns differ by no more than this are equally quick.
MOST_TURNS: Final = 250  # Curves are cut off here, which keeps any solution under 5 MB.
PATIENCE: Final = 100  # In turns. See `Solution.furthest_finishes`.
BOARDS_KEPT: Final = 16


class Solution:
    """One board and finish, solved for any number of seats. Get it from `solution_for`.

    Every figure assumes that the quickest die is played from then on. A square that no token can
    stand on, such as the foot of a ladder, raises `ValueError`.
    """

    def __init__(self, rules: Rules) -> None:
        measure_journey(rules)  # This refuses a trap, in which the means would grow for ever.
        positions = Positions(rules)
        self.rules = rules
        self._numbers = positions.numbers
        self._ends = positions.ends
        self._means = array("d", positions.least_mean_turns())
        self._curves = _survival_curves(positions.policy(self.quickest))

        # A fresh deal is two dice and then a draw, so it is an average of the start's positions.
        starts = [self._numbers[START, tuple(sorted(two))] for two in product(FACES, repeat=2)]
        start_curves = (self._curves[start] for start in starts)
        self._curve_from_deal = [fmean(turn) for turn in zip(*start_curves, strict=True)]
        self.mean_turns_from_deal = fmean(self._means[start] for start in starts)

        # Whether always taking the furthest die ends a game in practice: from every position, it
        # must reach the goal within `PATIENCE` turns at least half of the time.
        rows = islice(still_racing(positions.policy(partial(furthest, rules))), PATIENCE + 1)
        self.furthest_finishes = any(max(row) <= 0.5 for row in rows)

    def mean_turns(self, square: int, hand: Hand) -> float:
        """The mean turns that a token still needs, which is 0 on the goal."""
        if square == self.rules.board.goal:
            return 0.0
        return self.mean_turns_playing(square, hand, self.quickest(square, hand))

    def mean_turns_playing(self, square: int, hand: Hand, die: int) -> float:
        """The mean turns that a token needs if it plays this die now, counting this turn."""
        return 1 + self._means[self._position_after(square, hand_of(hand), die)]

    def quickest(self, square: int, hand: Hand) -> int:
        """The die that leaves the fewest turns on average. In a tie, it is the highest."""
        hand = hand_of(hand)
        means = {die: self._means[self._position_after(square, hand, die)] for die in hand}
        least = min(means.values())
        return max(die for die in hand if means[die] <= least + TIE)

    def cost(self, square: int, hand: Hand, die: int) -> float:
        """The mean turns that this die adds over the quickest. It is exactly 0 in a tie."""
        added = self.mean_turns_playing(square, hand, die) - self.mean_turns(square, hand)
        return added if added > TIE else 0.0

    def chances(self, state: State, hands: Sequence[Hand] = ()) -> list[float]:
        """Each seat's chance of winning. Leave out the hands for a game that is not yet dealt."""
        if hands:
            seats = zip(state.squares, hands, strict=True)
            return race.chances(state, (self._curve(square, hand) for square, hand in seats))
        if set(state.squares) != {START}:
            raise ValueError("The chances of a game that has begun depend on its hands")
        return race.chances(state, [self._curve_from_deal] * len(state.squares))

    def mean_moves(self, seats: int) -> float:
        """How many moves a whole game takes on average, by all of its players together."""
        curve = self._curve_from_deal  # A token makes one move in each turn that it is racing.
        return race.mean_moves(curve, curve, seats)

    def _curve(self, square: int, hand: Hand) -> race.Curve:
        position = self._position_after(square, hand_of(hand), self.quickest(square, hand))
        return [1.0, *self._curves[position]]

    def _position_after(self, square: int, hand: Hand, die: int) -> int:
        if square not in self._ends:
            raise ValueError(f"No token can begin a turn on square {square!r} of this board")
        kept = kept_after(hand, die)
        return self._numbers[self._ends[square][die], kept]


solved_boards: Final = SolvedBoards(Solution, keep=BOARDS_KEPT)


def solution_for(rules: Rules) -> Solution:
    """Solving can take a second, so a server must not call this on its event loop.

    Raises `InvalidBoardError` if the board is not playable with one die and this finish.
    """
    return solved_boards.get(rules)


def _survival_curves(policy: Policy) -> list[race.Curve]:
    """Each position's chance of still racing after 0, 1, 2... more turns, as `race` needs them."""
    rows = []
    for row in islice(still_racing(policy), MOST_TURNS):
        rows.append(row)
        if race.has_settled(rows):
            break
    return [array("d", curve) for curve in zip(*rows, strict=True)]
