"""Excel workbooks, which store a cell's value and its format, but not the text that was shown."""

import re
import warnings
from collections import Counter
from collections.abc import Iterator
from datetime import date, time, timedelta
from typing import Any, Final

from openpyxl import load_workbook

from game.questions.reading.archives import Repacked
from game.questions.reading.number_formats import format_number, format_time
from game.questions.reading.results import Reason, Table, excerpt
from game.questions.reading.tables import BadCell, CellBudget, clean, filled_rows

BOOLEANS: Final = {"en": ("FALSE", "TRUE"), "es": ("FALSO", "VERDADERO")}
DECIMAL_MARKS: Final = {"en": ".", "es": ","}
EMPTY_ROW_COST: Final = 0.1  # In cells. A formatted sheet may have a million empty rows.

_BOOLEAN_FORMAT: Final = re.compile(r'"(\w+)";"\w+";"(\w+)"')  # LibreOffice saves the words.
_DECIMAL: Final = re.compile(r"(?<![\d.,])\d+([.,])\d\d?(?![.,]?\d)")


def sheets(parts: dict[str, bytes], language: str) -> Iterator[Table]:
    budget = CellBudget()
    # openpyxl warns of every feature that it would lose on saving, and we never save.
    with warnings.catch_warnings(action="ignore"):
        workbook = load_workbook(Repacked(parts), read_only=True, data_only=True, keep_links=False)
        visible = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
        contents = {sheet.title: list(_rows(sheet, budget)) for sheet in visible}
    for name, rows in contents.items():
        mark = _decimal_mark(rows) or DECIMAL_MARKS[language]
        shown = ((number, [_shown(cell, mark, language) for cell in row]) for number, row in rows)
        yield Table(filled_rows(shown), excerpt(clean(name)))


def _rows(sheet: Any, budget: CellBudget) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # Some programs write the wrong size.
    for number, row in enumerate(sheet.iter_rows(), 1):
        budget.spend(len(row) or EMPTY_ROW_COST)
        if row:
            yield number, row


def _decimal_mark(rows: list[tuple[int, Any]]) -> str | None:
    """The file does not say whether 2.5 was shown as "2,5", but a question like "1,5 + 1" does."""
    texts = {cell.value for _, row in rows for cell in row if isinstance(cell.value, str)}
    marks = Counter(mark for text in texts if " " in text for mark in _DECIMAL.findall(text))
    return None if marks[","] == marks["."] else max(marks, key=marks.__getitem__)


def _shown(cell: Any, decimal_mark: str, language: str) -> str:
    match cell.value:
        case None:
            return ""
        case str(text) if cell.data_type == "e":
            return BadCell(text, Reason.CELL_ERROR)
        case str(text):
            return text.replace("_x000D_", "\r")  # Excel's escape, which openpyxl leaves in.
        case bool(truth):
            words = _BOOLEAN_FORMAT.fullmatch(cell.number_format)
            return (words[1] if truth else words[2]) if words else BOOLEANS[language][truth]
        case date() as day:  # It was probably typed as a fraction or a range, such as 1/2.
            return BadCell(f"{day:%Y-%m-%d}", Reason.DATE)
        case time() as moment:
            shown = format_time(moment, cell.number_format)
        case timedelta():
            shown = None
        case number:
            shown = format_number(number, cell.number_format, decimal_mark)
    return shown or BadCell(str(cell.value), Reason.NUMBER_FORMAT)
