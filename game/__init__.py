"""Snakes and Ladders. Importing this package needs no Django."""

from game.core.kata import SnakesLadders

__all__ = ["SnakesLadders"]
