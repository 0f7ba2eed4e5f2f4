"""Old names in `game.core.geometry`: the kata's shapes. The product draws with `game.drawing`."""

from typing import Final

from game.compat.board import LADDERS, SIDE, SNAKES
from game.core import shapes
from game.core.board import START
from game.core.shapes import (
    ART_OFFSET,
    CELL,
    LADDER_WIDTH,
    MAX_TILT,
    RUNG_SPACING,
    SNAKE_WIDTH,
    Ladder,
    Snake,
    coordinates,
)

__all__ = [
    "ART_OFFSET", "CELL", "LADDER_WIDTH", "MAX_TILT", "RUNG_SPACING", "SNAKE_WIDTH", "START_PAD",
    "SWAYS", "TOKENS_APART", "Ladder", "Snake", "centre", "coordinates", "ladder", "snake",
    "token_places",
]  # fmt: skip

START_PAD: Final = complex(70, SIDE * CELL + 58)
TOKENS_APART: Final = 25

# How far each snake sways to either side, at even intervals from head to tail.
SWAYS: Final = {
    16: (34, -34),
    46: (44, -30, 34),
    49: (50, -20, 56, -30),
    62: (34, -30, -105, -45, 10, 42),
    64: (-20, -70, -10, -70),
    74: (75, 135, 118, 50),
    89: (-50, 20, -44),
    92: (36, -30),
    95: (-46, 40, -36),
    99: (-50, 26, -44),
}


def centre(square: int) -> complex:
    return START_PAD if square == START else shapes.centre(square, SIDE)


def token_places(squares: tuple[int, ...]) -> tuple[complex, complex]:
    first, second = squares
    apart = TOKENS_APART if first == second else 0
    return centre(first) - apart, centre(second) + apart


def ladder(start: int) -> Ladder:
    end = LADDERS[start]
    return shapes.ladder(start, end, shapes.anchor(start, SIDE), shapes.anchor(end, SIDE))


def snake(start: int) -> Snake:
    head, tail = shapes.anchor(start, SIDE), shapes.anchor(SNAKES[start], SIDE)
    return shapes.snake(start, SNAKES[start], shapes.swaying(head, tail, SWAYS[start]))
