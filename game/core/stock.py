"""The boards that come with the game. A game stores its own copy, so these are free to change."""

from typing import Final

from game.core.board import KATA_BOARD, Board

STOCK_BOARDS: Final = {
    "classic": KATA_BOARD,
    "medium": Board(side=8, jumps={3: 19, 7: 24, 21: 37, 34: 50, 28: 12, 47: 31, 61: 44}),
    "small": Board(side=5, jumps={3: 12, 9: 18, 14: 4, 23: 7}),
}
