"""The kinds of list that teachers bring.

A kind is a function from a `Source` to its layouts: none if the list is not of that kind, one if
it leaves no doubt, and otherwise the likely ones, best first. The first kind with any decides.
"""

from typing import Final

from game.questions.reading.kinds import anki, exams, gift, next_lines, quizlet, separated
from game.questions.reading.kinds.source import Source
from game.questions.reading.layouts import Layout

KINDS: Final = (
    anki.layouts,
    separated.with_header,
    gift.layouts,
    exams.layouts,
    quizlet.layouts,
    next_lines.layouts,
    separated.layouts,
)


def layouts(source: Source) -> list[Layout]:
    return next(filter(None, (kind(source) for kind in KINDS)), []) if source.lines else []
