"""One call with which a maths class can ask about a position. `docs/tactics.md` shows it in use."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from game.core.board import KATA_BOARD, Board
from game.core.rules import Finish
from game.core.tactics.rules import hand_of, tactics_rules
from game.core.tactics.solution import solution_for

DECIMALS: Final = 3


class Advice(NamedTuple):
    quickest: int  # The die to play.
    costs: dict[int, float]  # For each die in the hand, the mean turns it adds over the quickest.
    turns: float  # The mean turns to the goal, counting this one.


def advise(
    square: int, dice: Iterable[int], board: Board = KATA_BOARD, finish: Finish = "bounce"
) -> Advice:
    """The quickest of three dice on a square, and what each of them costs, to three decimals."""
    hand = hand_of(dice)
    solution = solution_for(tactics_rules(board=board, finish=finish))
    return Advice(
        quickest=solution.quickest(square, hand),
        costs={die: round(solution.cost(square, hand, die), DECIMALS) for die in hand},
        turns=round(solution.mean_turns(square, hand), DECIMALS),
    )
