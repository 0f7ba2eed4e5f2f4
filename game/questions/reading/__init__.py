"""Reads questions from pasted text and from files. It is plain Python, with no Django.

`text`, `xlsx` and `ods` turn the input into rows. One of the `kinds` recognizes the list, and says
what each column holds: that is a layout. `layouts` reads the questions out of it, and `checks`
gives a reason for each that cannot be played. A step that could go two ways yields both, so that
the teacher can be asked which is meant.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Final

from game.questions.reading import archives, kinds, layouts, ods, text, words
from game.questions.reading.checks import reasons
from game.questions.reading.kinds.source import Source
from game.questions.reading.layouts import reread
from game.questions.reading.results import ENGLISH, Locale, Reading, Reason, Sheet, UnreadableError
from game.questions.reading.text import CODE_PAGES

__all__ = ["CODE_PAGES", "read", "reasons", "reread"]

MAX_READINGS: Final = 6  # Of one text or sheet.


def read(source: str | bytes, locale: Locale = ENGLISH, encoding: str = "") -> tuple[Reading, ...]:
    """Return each sensible reading of pasted text or of a file's bytes, the likeliest first.

    If no row can be used, the one reading has no questions. If the input cannot be read at all,
    this raises `UnreadableError`. `encoding` is one of `CODE_PAGES`, for a text file that is not
    Unicode.
    """
    if isinstance(source, bytes) and archives.is_archive(source):
        found = _read_workbook(source, locale)
    else:
        typed = source if isinstance(source, str) else text.decode(source, encoding)
        found = _readings(
            [Source(locale, re.sub(r"\r\n?|[\v\u2028\u2029]", "\n", typed.lstrip("\ufeff")))]
        )
    return tuple(found) or (Reading(),)


def _readings(sources: Iterable[Source]) -> list[Reading]:
    """The likeliest reading, even if it has no question, and each other that finds new ones."""
    distinct: dict[object, Reading] = {}
    for source in sources:
        sheet = source.sheet
        for layout in kinds.layouts(source):
            if sheet:
                table = layout.table._replace(name=sheet.name)
                layout = layout._replace(table=table.assuming(*sheet.assumptions))  # noqa: PLW2901
            try:
                found = list(layouts.readings(layout))
            except UnreadableError:  # Taken line by line, a list may have too many questions.
                if not distinct:
                    raise
                continue
            for reading in found:
                waits = any(row.reason is Reason.NO_RIGHT_ANSWER for row in reading.rows)
                if reading.questions or not distinct or (waits and reading.rows[-1].question.order):
                    distinct.setdefault(tuple(one[:3] for one in reading.questions), reading)
    return list(distinct.values())[:MAX_READINGS]


def _read_workbook(data: bytes, locale: Locale) -> list[Reading]:
    # Importing openpyxl is slow, and the server's own process never needs it.
    from game.questions.reading import xlsx  # noqa: PLC0415

    parts = archives.unpack(data)
    found = ods.sheets(parts) if ods.CONTENT in parts else xlsx.sheets(parts, locale)
    sheets = [sheet for sheet in found if sheet.tables[0].rows]
    read = [(one, _readings(Source(locale, sheet=table) for table in one.tables)) for one in sheets]
    played = [one for one in read if not _holds_notes(*one)] or read
    if any(reading.questions for _, some in played for reading in some):
        played = [(sheet, some) for sheet, some in played if any(one.questions for one in some)]
    ranked: list[tuple[int, Reading]] = []
    for sheet, some in played:
        unused = [other.name for other in sheets if other is not sheet]
        unused += [locale.hidden] * sheet.has_hidden
        ranked += enumerate(replace(one, left_out=(*one.left_out, *unused)) for one in some)
    distinct: dict[str, Reading] = {}
    for _, reading in sorted(ranked, key=lambda one: one[0]):
        distinct.setdefault(reading.fingerprint, reading)
    return list(distinct.values())


def _holds_notes(sheet: Sheet, readings: list[Reading]) -> bool:
    """A sheet of notes says so in its name, or is a column of text with no plain answers."""
    first, *rest = *words.split(sheet.name), ""
    if "aside" in words.senses(first) and not any(rest):
        return True
    is_one_column = all(len(row.cells) == 1 for row in sheet.tables[0].rows)
    has_answers = any(
        row.question.right or row.question.wrong for one in readings for row in one.rows
    )
    return not has_answers or (is_one_column and len(readings) > 1)
