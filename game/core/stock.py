"""The boards that come with the game. A game stores its own copy, so these are free to change."""

from typing import Final

from game.core.board import KATA_BOARD, Board

STOCK_BOARDS: Final = {
    "classic": KATA_BOARD,
    "medium": Board(side=8, jumps={
        3: 17, 6: 24, 12: 38, 32: 47, 40: 56, 44: 59,
        20: 4, 35: 18, 42: 26, 61: 46,
    }),
    "small": Board(side=6, jumps={
        2: 13, 5: 18, 15: 28, 19: 31,
        16: 4, 29: 17, 34: 24,
    }),
}  # fmt: skip
