"""Reading an .xlsx or .ods file, and choosing among its sheets."""

from dataclasses import replace

from game.questions.reading import kinds, words
from game.questions.reading.kinds.source import Source
from game.questions.reading.results import Locale, Reading, Sheet
from game.questions.reading.workbooks import archives, ods


def readings(data: bytes, locale: Locale) -> list[Reading]:
    """Each sheet's likeliest reading comes first, and then each one's next."""
    sheets = [sheet for sheet in _sheets(data, locale) if sheet.tables[0].rows]
    read = [
        (sheet, kinds.readings(Source(locale, sheet=table) for table in sheet.tables))
        for sheet in sheets
    ]
    read = [(sheet, found) for sheet, found in read if not _holds_notes(sheet, found)] or read
    read = [(sheet, found) for sheet, found in read if any(one.questions for one in found)] or read
    ranked: list[tuple[int, Reading]] = []
    for sheet, found in read:
        unused = [other.name for other in sheets if other is not sheet]
        unused += [locale.hidden] * sheet.has_hidden
        ranked += enumerate(replace(one, left_out=(*one.left_out, *unused)) for one in found)
    distinct: dict[str, Reading] = {}
    for _, reading in sorted(ranked, key=lambda one: one[0]):
        distinct.setdefault(reading.fingerprint, reading)
    return list(distinct.values())


def _sheets(data: bytes, locale: Locale) -> list[Sheet]:
    # Importing openpyxl is slow, and the server's own process never needs it.
    from game.questions.reading.workbooks import xlsx  # noqa: PLC0415

    parts = archives.unpack(data)
    return list(ods.sheets(parts) if ods.CONTENT in parts else xlsx.sheets(parts, locale))


def _holds_notes(sheet: Sheet, found: list[Reading]) -> bool:
    """A sheet of notes says so in its name, or is a column of text with no plain answers."""
    if "aside" in words.first_senses(sheet.name) and len(words.split(sheet.name)) == 1:
        return True
    has_answers = any(row.question.right or row.question.wrong for one in found for row in one.rows)
    return not has_answers or (sheet.tables[0].width == 1 and len(found) > 1)
