"""The picture of progress: the share of right answers, week by week."""

from collections.abc import Mapping
from datetime import date
from typing import Final, NamedTuple

from game.classes.report import Tally

MOST_LABELS: Final = 6
FEWEST_COLUMNS: Final = 4  # So that a first week does not fill the picture.


class Point(NamedTuple):
    """`x` and `y` are percentages of the picture."""

    monday: date
    tally: Tally
    x: int
    y: int
    is_labelled: bool


def points(weeks: Mapping[date, Tally]) -> list[Point]:
    """A week without answers keeps its place, so that all of a class's pictures line up."""
    columns, step = max(len(weeks), FEWEST_COLUMNS), -(-len(weeks) // MOST_LABELS)
    return [
        Point(monday, tally, round(100 * (n + 0.5) / columns), 100 - tally.percent, n % step == 0)
        for n, (monday, tally) in enumerate(weeks.items())
        if tally.percent is not None
    ]


def line(weeks: Mapping[date, Tally]) -> str:
    """Return the `points` of an SVG polyline. The first is there twice, so that one is a dot."""
    found = points(weeks)
    return " ".join(f"{point.x},{point.y}" for point in found[:1] + found)
