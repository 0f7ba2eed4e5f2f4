"""Where things are on the drawn board, in SVG units. Points are complex numbers: x + yj."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Final

from game.core.board import LADDERS, SIDE, SNAKES, START

CELL: Final = 100
START_PAD: Final = complex(70, SIDE * CELL + 58)

TOKENS_APART: Final = 25
LADDER_WIDTH: Final = 42
RUNG_SPACING: Final = 30
SNAKE_WIDTH: Final = 34
MAX_TILT: Final = 22  # A face leans away from its neck, but stays upright enough to smile.

# Numbers stand top left, so art ends a little off centre to keep clear of them.
ART_OFFSET: Final = complex(8, 10)

# How far each snake sways to either side, at even intervals from head to tail. Chosen so that
# snakes pass round their neighbours instead of across them.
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


@dataclass(frozen=True)
class Ladder:
    start: int
    end: int
    centre_line: str
    rails: str
    rungs: str
    rung_count: int


@dataclass(frozen=True)
class Snake:
    start: int
    end: int
    centre_line: str
    outline: str
    head: complex
    tilt: int  # Of the face, in degrees clockwise.


def centre(square: int) -> complex:
    """Square 1 is bottom left and rows alternate direction. Square 0 is a pad under the board."""
    if square == START:
        return START_PAD
    row, along = divmod(square - 1, SIDE)
    column = SIDE - 1 - along if row % 2 else along
    return complex(column + 0.5, SIDE - row - 0.5) * CELL


def token_places(squares: tuple[int, ...]) -> tuple[complex, complex]:
    """Tokens stand in the middle of a square, or side by side when they share it."""
    first, second = squares
    apart = TOKENS_APART if first == second else 0
    return centre(first) - apart, centre(second) + apart


def ladder(start: int) -> Ladder:
    foot, top = centre(start) + ART_OFFSET, centre(LADDERS[start]) + ART_OFFSET
    upward = _unit(top - foot)
    side = upward * 1j * LADDER_WIDTH / 2
    overhang = upward * RUNG_SPACING / 2
    count = round(abs(top - foot) / RUNG_SPACING)
    rungs = (foot + (top - foot) * rung / count for rung in range(count + 1))
    return Ladder(
        start=start,
        end=LADDERS[start],
        centre_line=_line(foot, top),
        rails="".join(_line(foot - overhang + out, top + overhang + out) for out in (side, -side)),
        rungs="".join(_line(rung - side, rung + side) for rung in rungs),
        rung_count=count,
    )


def snake(start: int) -> Snake:
    head, tail = centre(start) + ART_OFFSET, centre(SNAKES[start]) + ART_OFFSET
    sideways = _unit(tail - head) * 1j
    sways = SWAYS[start]
    guides = [
        head + (tail - head) * place / (len(sways) + 1) + sideways * sway
        for place, sway in enumerate([0, *sways, 0])
    ]
    return Snake(
        start=start,
        end=SNAKES[start],
        centre_line=_smooth_path(guides),
        outline=_smooth_path(_body_edge(guides)) + "Z",
        head=head,
        tilt=round(MAX_TILT * -_unit(guides[1] - head).real),
    )


def _body_edge(guides: Sequence[complex]) -> list[complex]:
    """Points down one flank and up the other, for a body that tapers to its tail."""
    spine = [
        (start + (2 * (guide - start) + (start - 2 * guide + end) * t) * t, direction)
        for start, guide, end in _arcs(guides)
        for t in (0, 0.25, 0.5, 0.75)
        for direction in [_unit((guide - start) * (1 - t) + (end - guide) * t)]
    ]
    flanks = [
        (point, direction * 1j * SNAKE_WIDTH / 2 * (1 - (place / len(spine)) ** 2.6))
        for place, (point, direction) in enumerate(spine)
    ]
    return [
        *(point + out for point, out in flanks),
        guides[-1],
        *(point - out for point, out in reversed(flanks)),
    ]


def _arcs(guides: Sequence[complex]) -> list[tuple[complex, complex, complex]]:
    """Quadratic arcs that join smoothly, from the first guide to the last, bent by the others."""
    inner = guides[1:-1]
    joints = [guides[0], *((a + b) / 2 for a, b in pairwise(inner)), guides[-1]]
    return list(zip(joints[:-1], inner, joints[1:], strict=True))


def _smooth_path(guides: Sequence[complex]) -> str:
    arcs = " ".join(f"{coordinates(guide)} {coordinates(end)}" for _, guide, end in _arcs(guides))
    return f"M{coordinates(guides[0])}Q{arcs}"


def _line(start: complex, end: complex) -> str:
    return f"M{coordinates(start)} {coordinates(end)}"


def coordinates(point: complex) -> str:
    return f"{round(point.real)} {round(point.imag)}"


def _unit(vector: complex) -> complex:
    return vector / abs(vector)
