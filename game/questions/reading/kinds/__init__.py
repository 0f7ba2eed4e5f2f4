"""The kinds of list that teachers bring.

A kind is a function from a `Source` to its layouts: none if the list is not of that kind, one if
it leaves no doubt, and otherwise the likely ones, best first. The first kind with any decides.
"""

from collections.abc import Iterable
from itertools import chain
from typing import Final

from game.questions.reading import layouts
from game.questions.reading.kinds import anki, exams, gift, next_lines, quizlet, separated
from game.questions.reading.kinds.source import Source
from game.questions.reading.layouts import Layout
from game.questions.reading.results import Reading, Role, UnreadableError

MAX_READINGS: Final = 6
KINDS: Final = (
    anki.layouts,
    separated.with_header,
    gift.layouts,
    exams.layouts,
    quizlet.layouts,
    next_lines.layouts,
    separated.layouts,
)


def readings(sources: Iterable[Source]) -> list[Reading]:
    """The likeliest reading, even if it has no question, and each other that finds new ones."""
    distinct: dict[object, Reading] = {}
    for layout in chain.from_iterable(map(_layouts, sources)):
        try:
            found = list(layouts.readings(layout))
        except UnreadableError:  # Taken line by line, a list may have too many questions.
            if not distinct:
                raise
            continue
        for reading in found:
            waits = Role.OPTION in reading.roles and Role.KEY not in reading.roles
            if reading.questions or waits or not distinct:
                distinct.setdefault(tuple(one[:3] for one in reading.questions), reading)
    return list(distinct.values())[:MAX_READINGS]


def _layouts(source: Source) -> list[Layout]:
    found = next(filter(None, (kind(source) for kind in KINDS)), []) if source.lines else []
    if source.sheet is None:
        return found
    name, assumed = source.sheet.name, source.sheet.assumptions
    return [one._replace(table=one.table._replace(name=name).assuming(*assumed)) for one in found]
