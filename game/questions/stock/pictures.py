"""The stock sets that ask about a drawing."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import cycle, product
from typing import Final
from zlib import crc32

from django.utils.translation import pgettext_lazy

from game.core.questions import Question
from game.questions.drawings import clocks, fractions, shapes, things
from game.questions.stock.slips import WRONG_ANSWERS, with_slips

_SHAPE_NAMES: Final = {
    "circle": pgettext_lazy("shape", "circle"),
    "oval": pgettext_lazy("shape", "oval"),
    "triangle": pgettext_lazy("shape", "triangle"),
    "square": pgettext_lazy("shape", "square"),
    "rectangle": pgettext_lazy("shape", "rectangle"),
    "pentagon": pgettext_lazy("shape", "pentagon"),
    "hexagon": pgettext_lazy("shape", "hexagon"),
    "star": pgettext_lazy("shape", "star"),
}
# A square is a rectangle too, so that is never one of its wrong answers.
_MISTAKEN_FOR: Final = {
    "circle": ("oval", "hexagon", "square"),
    "oval": ("circle", "rectangle", "triangle"),
    "triangle": ("square", "pentagon", "star"),
    "square": ("triangle", "pentagon", "circle"),
    "rectangle": ("square", "triangle", "oval"),
    "pentagon": ("hexagon", "star", "rectangle"),
    "hexagon": ("pentagon", "circle", "rectangle"),
    "star": ("pentagon", "triangle", "hexagon"),
}


@cache
def counting(lowest: int, highest: int) -> tuple[Question, ...]:
    counts = [count for count in range(lowest, highest + 1) for _ in range(3)]
    # A child skips one, counts one twice, or does either with a whole row.
    asked = with_slips((things.QUESTION, n, [n - 1, n + 1, n - 2, n + 2, n - 5]) for n in counts)
    return _mixed(
        question._replace(drawing=f"count {thing} {question.right[0]}")
        for question, thing in zip(asked, cycle(things.THINGS))
    )


@cache
def times_of_day(*minutes: int) -> tuple[Question, ...]:
    return _mixed(
        Question(
            clocks.QUESTION,
            (f"{hour}:{minute:02}",),
            _misreadings(hour, minute),
            drawing=f"clock {hour} {minute}",
        )
        for hour, minute in product(range(1, 13), minutes)
    )


def _misreadings(hour: int, minute: int) -> tuple[str, ...]:
    numeral = minute // 5 or 12
    nearest_hour = hour % 12 + 1 if minute >= 30 else hour
    # The short hand is taken to the hour that it is nearing, or to a neighbour.
    other_hour = hour % 12 + 1 if minute >= 30 or hour % 2 else hour - 1
    # "Past" is mixed up with "to", and o'clock with half past.
    other_minute = 60 - minute if minute % 30 else 30 - minute
    swapped_hands = numeral, nearest_hour % 12 * 5
    numeral_as_minutes = hour, numeral
    # Were every slip one step from the right answer, the options would point to it.
    both = other_hour, other_minute
    slips = [
        [(other_hour, minute), swapped_hands, numeral_as_minutes],
        [(other_hour, minute), (hour, other_minute), both],
        [swapped_hands, (hour, other_minute), both],
    ][(hour + minute // 5 + minute // 30) % 3]
    times = dict.fromkeys([*slips, (hour, other_minute), (other_hour, minute), both])
    return tuple(f"{h}:{m:02}" for h, m in times if (h, m) != (hour, minute))[:WRONG_ANSWERS]


@cache
def shaded_fractions() -> tuple[Question, ...]:
    """The fraction in its lowest terms is right too, for a child who types it."""
    return _mixed(
        Question(
            fractions.QUESTION,
            tuple(dict.fromkeys([f"{shaded}/{parts}", str(Fraction(shaded, parts))])),
            _wrong_fractions(shaded, parts),
            drawing=f"fraction {shape} {shaded} {parts}",
        )
        for parts in (2, 3, 4, 5, 6, 8)
        for shaded in range(1, parts)
        for shape in ("pie", "bar")
    )


def _wrong_fractions(shaded: int, parts: int) -> tuple[str, ...]:
    """A child counts the white parts, compares shaded with white, miscounts, or inverts it."""
    white = parts - shaded
    miscounts = [(shaded, parts + 1), (shaded + 1, parts)]
    last = [(parts, shaded), *miscounts] if shaded % 2 else [(white, shaded), *miscounts]
    by_value: dict[Fraction, str] = {}
    for top, bottom in [(white, parts), (shaded, white), *last]:
        by_value.setdefault(Fraction(top, bottom), f"{top}/{bottom}")
    by_value.pop(Fraction(shaded, parts), None)
    return tuple(by_value.values())[:WRONG_ANSWERS]


def named_shapes() -> tuple[Question, ...]:
    """The names are in the active language. No colour belongs to one shape."""
    return _mixed(
        Question(
            shapes.QUESTION,
            (str(_SHAPE_NAMES[shape]),),
            tuple(str(_SHAPE_NAMES[other]) for other in _MISTAKEN_FOR[shape]),
            drawing=f"shape {shape} {degrees} {index % 5}",
        )
        for index, (shape, degrees) in enumerate(product(_SHAPE_NAMES, (0, 45, 100)))
    )


def _mixed(questions: Iterable[Question]) -> tuple[Question, ...]:
    """In their natural order, the number on a printed card would hint at its answer."""
    return tuple(sorted(questions, key=lambda one: crc32(one.drawing.encode())))
