"""The geometry of a ladder and of a snake, as SVG path data, on squares 100 units wide.

A point or a vector is a complex number, x + yj, with y growing downwards as it does in SVG.
Multiplying a vector by 1j turns it through a right angle.

A snake's curve is given by its *guides*: its head, the control points that bend it, and its tail.
A `girth` scales the width of a shape, and 1 is the usual width.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Final

CELL: Final = 100
LADDER_WIDTH: Final = 42
RUNG_SPACING: Final = 30
SNAKE_WIDTH: Final = 34
MAX_TILT: Final = 22  # In degrees. A snake's face leans away from its neck by at most this much.

# A square's number is at its top left, so jumps end a little below and to the right of its centre.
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
    tilt: int  # How far the face is rotated, in degrees clockwise.


def centre(square: int, side: int) -> complex:
    """The centre of a square. Square 1 is at the bottom left, and rows alternate direction."""
    row, along = divmod(square - 1, side)
    column = side - 1 - along if row % 2 else along
    return complex(column + 0.5, side - row - 0.5) * CELL


def anchor(square: int, side: int) -> complex:
    """The point at which a snake or a ladder starts or ends on this square."""
    return centre(square, side) + ART_OFFSET


def ladder(start: int, end: int, foot: complex, top: complex, girth: float = 1) -> Ladder:
    upward = unit(top - foot)
    to_rail = upward * 1j * LADDER_WIDTH * girth / 2
    overhang = upward * RUNG_SPACING * girth / 2
    count = round(abs(top - foot) / RUNG_SPACING)
    rungs = (foot + (top - foot) * rung / count for rung in range(count + 1))
    return Ladder(
        start=start,
        end=end,
        centre_line=line([foot, top]),
        rails="".join(
            line([foot - overhang + out, top + overhang + out]) for out in (to_rail, -to_rail)
        ),
        rungs="".join(line([rung - to_rail, rung + to_rail]) for rung in rungs),
        rung_count=count,
    )


def snake(start: int, end: int, guides: Sequence[complex], girth: float = 1) -> Snake:
    return Snake(
        start=start,
        end=end,
        centre_line=curve(guides),
        outline=curve(_body_outline(guides, SNAKE_WIDTH * girth)) + "Z",
        head=guides[0],
        tilt=round(MAX_TILT * -unit(guides[1] - guides[0]).real),
    )


def swaying(head: complex, tail: complex, sways: Sequence[float]) -> list[complex]:
    """Guides spaced evenly from head to tail, each moved sideways by one of the `sways`."""
    sideways = unit(tail - head) * 1j
    return [
        head + (tail - head) * place / (len(sways) + 1) + sideways * sway
        for place, sway in enumerate([0, *sways, 0])
    ]


def spine(guides: Sequence[complex]) -> list[tuple[complex, complex]]:
    """Samples a curve as pairs of a point and the direction there. The tail is left out."""
    return [
        (
            start + (2 * (guide - start) + (start - 2 * guide + end) * t) * t,
            unit((guide - start) * (1 - t) + (end - guide) * t),
        )
        for start, guide, end in _arcs(guides)
        for t in (0, 0.25, 0.5, 0.75)
    ]


def curve(guides: Sequence[complex]) -> str:
    """The SVG path of a smooth curve from the first guide to the last."""
    arcs = " ".join(f"{coordinates(guide)} {coordinates(end)}" for _, guide, end in _arcs(guides))
    return f"M{coordinates(guides[0])}Q{arcs}"


def line(points: Iterable[complex]) -> str:
    """The SVG path that joins these points with straight lines."""
    return "M" + " ".join(map(coordinates, points))


def coordinates(point: complex) -> str:
    return f"{round(point.real)} {round(point.imag)}"


def unit(vector: complex) -> complex:
    """The vector of length 1 that points the same way."""
    return vector / abs(vector)


def _body_outline(guides: Sequence[complex], width: float) -> list[complex]:
    """The points round a body that tapers to its tail: down one side, and back up the other."""
    points = spine(guides)
    offsets = [
        (point, direction * 1j * width / 2 * (1 - (place / len(points)) ** 2.6))
        for place, (point, direction) in enumerate(points)
    ]
    return [
        *(point + out for point, out in offsets),
        guides[-1],
        *(point - out for point, out in reversed(offsets)),
    ]


def _arcs(guides: Sequence[complex]) -> list[tuple[complex, complex, complex]]:
    """Splits a curve into quadratic Bézier arcs, each as its start, control point and end.

    Two arcs meet halfway between their control points, which makes the joint smooth.
    """
    inner = guides[1:-1]
    joints = [guides[0], *((a + b) / 2 for a, b in pairwise(inner)), guides[-1]]
    return list(zip(joints[:-1], inner, joints[1:], strict=True))
