"""The two robots. Each takes a solved board, a square and a hand, and returns the die to play."""

from collections.abc import Callable, Mapping
from typing import Final

from game.core.tactics.rules import Hand, furthest
from game.core.tactics.solution import Solution

Robot = Callable[[Solution, int, Hand], int]


def sharp(solution: Solution, square: int, hand: Hand) -> int:
    """Plays the quickest die."""
    return solution.quickest(square, hand)


def easy(solution: Solution, square: int, hand: Hand) -> int:
    """Plays the die that ends furthest, on every board where that is a way to finish.

    Somebody can draw a valid board on which the furthest die leads round a loop for ever, because
    the only way on is down a snake. On such a board this robot plays as the sharp one does.
    """
    if solution.furthest_finishes:
        return furthest(solution.rules, square, hand)
    return sharp(solution, square, hand)


ROBOTS: Final[Mapping[str, Robot]] = {"easy": easy, "sharp": sharp}
DEFAULT_ROBOT: Final = "easy"
