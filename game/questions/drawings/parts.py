"""What all drawings share. Each carries its own colours, so it needs no stylesheet or request."""

from collections.abc import Iterable
from math import cos, radians, sin
from typing import Final, NamedTuple

INK: Final = "#33261a"
PAPER: Final = "#fffdf7"
BLUE: Final = "#3f86dc"
GOLD: Final = "#f6bf3a"
GREEN: Final = "#58b368"
PURPLE: Final = "#a678dc"
RED: Final = "#e8604c"

Point = tuple[float, float]
Sentence = tuple[str, *tuple[int, ...]]  # In English, with the numbers for its {0} and {1}.


class Drawing(NamedTuple):
    svg: str
    description: tuple[Sentence, ...]  # It says what is seen, and leaves the child to work it out.


def svg(body: str, width: int = 100, height: int = 100) -> str:
    """The origin is in the middle."""
    box = f"{-width / 2:g} {-height / 2:g} {width} {height}"
    pen = f'stroke="{INK}" stroke-width="2" stroke-linejoin="round"'
    return f'<svg viewBox="{box}" {pen}>{body}</svg>'


def towards(degrees: float, distance: float) -> Point:
    """Angles run clockwise from the top."""
    return distance * sin(radians(degrees)), -distance * cos(radians(degrees))


def numbers(values: Iterable[float]) -> str:
    return " ".join(f"{round(value, 1) + 0:g}" for value in values)


def outline(corners: Iterable[Point]) -> str:
    return f"M{'L'.join(map(numbers, corners))}z"
