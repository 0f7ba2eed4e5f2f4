"""Reads questions from pasted text and from files. It is plain Python, with no Django.

`text`, `xlsx` and `ods` turn the input into tables. `layouts` finds the questions in a table, and
`checks` sets aside those that cannot be played. A step that could go two ways yields both, so
that the teacher can be asked which is meant.
"""

from collections.abc import Iterable
from dataclasses import replace

from game.questions.reading import archives, layouts, ods, text
from game.questions.reading.checks import reasons
from game.questions.reading.layouts import reread
from game.questions.reading.results import Reading, Table
from game.questions.reading.text import CODE_PAGES

__all__ = ["CODE_PAGES", "read", "reasons", "reread"]


def read(source: str | bytes, language: str = "en", encoding: str = "") -> tuple[Reading, ...]:
    """Return each sensible reading of pasted text or of a file's bytes. Usually there is one.

    If no row can be used, the one reading has no questions. If the input cannot be read at all,
    this raises `UnreadableError`. `language` spells the numbers and booleans of an .xlsx file.
    `encoding` is one of `CODE_PAGES`, for a text file that is not Unicode.
    """
    if isinstance(source, str):
        return _sensible(_readings(text.tables(source)))
    if not archives.is_archive(source):
        return _sensible(_readings(text.tables(text.decode(source, encoding))))
    sheets = _sheets(source, language)
    readings = _readings(sheets)
    # Beside a sheet with answers, a sheet without any holds notes.
    with_answers = {reading.sheet for reading in readings if reading.has_answers}
    found = _sensible([one for one in readings if one.sheet in with_answers] or readings)
    names = [sheet.name for sheet in sheets]
    return tuple(
        replace(one, left_out=(*one.left_out, *(name for name in names if name != one.sheet)))
        for one in found
    )


def _sheets(data: bytes, language: str) -> list[Table]:
    # Importing openpyxl is slow, and the server's own process never needs it.
    from game.questions.reading import xlsx  # noqa: PLC0415

    with archives.damage_refused():
        parts = archives.unpack(data)
        sheets = ods.sheets(parts) if ods.CONTENT in parts else xlsx.sheets(parts, language)
        return [sheet for sheet in sheets if sheet.rows]


def _readings(tables: Iterable[Table]) -> list[Reading]:
    return [reading for table in tables for reading in layouts.readings(table)]


def _sensible(readings: list[Reading]) -> tuple[Reading, ...]:
    """Drop the readings that find no question, or the same questions as an earlier one."""
    distinct: dict[object, Reading] = {}
    for reading in readings:
        if reading.questions:
            distinct.setdefault(reading.questions, reading)
    return tuple(distinct.values()) or tuple(readings[:1]) or (Reading(),)
