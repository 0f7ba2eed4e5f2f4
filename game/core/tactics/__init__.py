"""Tactics: each player holds three dice, plays one of them, and draws another in its place.

- `rules` has the rules and the hands.
- `positions` does the arithmetic that solves a board, and `solution` answers questions from it.
- `robots` chooses a die, `review` explains a finished game, and `advice` is for a maths class.
"""

from game.core.tactics.advice import advise

__all__ = ["advise"]
