"""Snakes and Ladders. Importing this package needs no Django."""

from game.core.board import Board
from game.core.kata import SnakesLadders

__all__ = ["Board", "SnakesLadders"]
