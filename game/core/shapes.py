"""Ladders and snakes, on squares 100 units wide. Points are complex numbers: x + yj."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Final

CELL: Final = 100
LADDER_WIDTH: Final = 42
RUNG_SPACING: Final = 30
SNAKE_WIDTH: Final = 34
MAX_TILT: Final = 22  # A face leans away from its neck, but stays upright enough to smile.

# Numbers stand top left, so art ends a little off centre to keep clear of them.
ART_OFFSET: Final = complex(8, 10)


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


def centre(square: int, side: int) -> complex:
    """Square 1 is bottom left, and rows alternate direction."""
    row, along = divmod(square - 1, side)
    column = side - 1 - along if row % 2 else along
    return complex(column + 0.5, side - row - 0.5) * CELL


def anchor(square: int, side: int) -> complex:
    """Where a jump meets its square."""
    return centre(square, side) + ART_OFFSET


def ladder(start: int, end: int, foot: complex, top: complex, girth: float = 1) -> Ladder:
    upward = unit(top - foot)
    side = upward * 1j * LADDER_WIDTH * girth / 2
    overhang = upward * RUNG_SPACING * girth / 2
    count = round(abs(top - foot) / RUNG_SPACING)
    rungs = (foot + (top - foot) * rung / count for rung in range(count + 1))
    return Ladder(
        start=start,
        end=end,
        centre_line=line([foot, top]),
        rails="".join(line([foot - overhang + out, top + overhang + out]) for out in (side, -side)),
        rungs="".join(line([rung - side, rung + side]) for rung in rungs),
        rung_count=count,
    )


def snake(start: int, end: int, guides: Sequence[complex], girth: float = 1) -> Snake:
    return Snake(
        start=start,
        end=end,
        centre_line=curve(guides),
        outline=curve(_body_edge(guides, SNAKE_WIDTH * girth)) + "Z",
        head=guides[0],
        tilt=round(MAX_TILT * -unit(guides[1] - guides[0]).real),
    )


def swaying(head: complex, tail: complex, sways: Sequence[float]) -> list[complex]:
    """The guides of a curve that sways this far to either side, at even intervals."""
    sideways = unit(tail - head) * 1j
    return [
        head + (tail - head) * place / (len(sways) + 1) + sideways * sway
        for place, sway in enumerate([0, *sways, 0])
    ]


def spine(guides: Sequence[complex]) -> list[tuple[complex, complex]]:
    """Points along a curve, short of its very end, each with the direction there."""
    return [
        (
            start + (2 * (guide - start) + (start - 2 * guide + end) * t) * t,
            unit((guide - start) * (1 - t) + (end - guide) * t),
        )
        for start, guide, end in _arcs(guides)
        for t in (0, 0.25, 0.5, 0.75)
    ]


def curve(guides: Sequence[complex]) -> str:
    arcs = " ".join(f"{coordinates(guide)} {coordinates(end)}" for _, guide, end in _arcs(guides))
    return f"M{coordinates(guides[0])}Q{arcs}"


def line(points: Iterable[complex]) -> str:
    return "M" + " ".join(map(coordinates, points))


def coordinates(point: complex) -> str:
    return f"{round(point.real)} {round(point.imag)}"


def unit(vector: complex) -> complex:
    return vector / abs(vector)


def _body_edge(guides: Sequence[complex], width: float) -> list[complex]:
    """Points down one flank and up the other, for a body that tapers to its tail."""
    points = spine(guides)
    flanks = [
        (point, direction * 1j * width / 2 * (1 - (place / len(points)) ** 2.6))
        for place, (point, direction) in enumerate(points)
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
