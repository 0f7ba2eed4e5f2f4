"""Excel workbooks, which store a cell's value and its format, but not the text that was shown."""

import re
import warnings
from collections.abc import Iterator
from datetime import date, time, timedelta
from typing import Any, Final, NamedTuple

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.cell.rich_text import CellRichText
from openpyxl.worksheet._reader import WorkSheetParser

from game.questions.reading.markup import shifted
from game.questions.reading.results import Assumption, Locale, Reason, Sheet, Table, excerpt
from game.questions.reading.tables import (
    BadCell,
    CellBudget,
    Formatted,
    clean,
    filled_rows,
    without_empty_columns,
)
from game.questions.reading.workbooks.archives import Repacked, damage_refused
from game.questions.reading.workbooks.number_formats import format_number, format_time

MARKS: Final = {".": Assumption.DECIMAL_POINT, ",": Assumption.DECIMAL_COMMA}

_BOOLEAN_FORMAT: Final = re.compile(r'"(\w+)";"\w+";"(\w+)"')  # LibreOffice saves the words.
_DECIMAL: Final = r"(?<![\d.,(])\d+([.,])\d\d?(?![.,]?\d)"
_OPERATOR: Final = r" ?[+*x\u00d7÷=] ?| [-/:\u2212] "
_DECIMAL_IN_SUM: Final = re.compile(rf"{_DECIMAL}(?:{_OPERATOR})\d|\d(?:{_OPERATOR}){_DECIMAL}")
_WHITE: Final = {"FFFFFFFF", "00FFFFFF", 0}  # The last is the theme's background.
_TRUE: Final = {"1", "true"}


class _Cell(NamedTuple):
    value: Any
    is_error: bool
    format: str
    stands_out: bool


_Rows = dict[int, dict[int, _Cell]]  # By number, and then by column from 1.


def sheets(parts: dict[str, bytes], locale: Locale) -> Iterator[Sheet]:
    budget = CellBudget()
    # openpyxl warns of every feature that it would lose on saving, and we never save.
    with warnings.catch_warnings(action="ignore"):
        archive = Repacked(parts)
        with damage_refused(TypeError, AttributeError):  # It checks a file by using it.
            workbook = load_workbook(archive, read_only=True, keep_links=False, rich_text=True)
        visible = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
        contents = [(excerpt(clean(one.title)), *_visible(one, budget)) for one in visible]
    for name, rows, has_hidden in contents:
        tables: list[Table] = []
        for mark in _decimal_marks(rows, locale):
            shown = filled_rows(
                (number, [_shown(row.get(at + 1), mark, locale) for at in range(max(row))])
                for number, row in rows.items()
            )
            table = Table(without_empty_columns(shown), name, (MARKS[mark],))
            if not tables or table.rows != tables[0].rows:
                tables.append(table)
        yield Sheet(name, tables, has_hidden)


def _visible(sheet: Any, budget: CellBudget) -> tuple[_Rows, bool]:
    """Return the cells that the teacher saw, and whether there are others.

    We use openpyxl's parser itself. Its read-only sheets lose formatting and what is hidden, and
    its ordinary ones make a cell for each place in a merged range, however large.
    """
    book = sheet.parent
    with damage_refused(TypeError), sheet._get_source() as source:
        parser = WorkSheetParser(
            source,
            sheet._shared_strings,
            True,
            book.epoch,
            book._date_formats,
            book._timedelta_formats,
            True,
        )
        parsed = [ReadOnlyCell(sheet, **cell) for _, row in parser.parse() for cell in row]
        cells = [
            (
                one.row,
                one.column,
                _Cell(one.value, one.data_type == "e", one.number_format, _stands_out(one)),
            )
            for one in parsed
            if one.value is not None
        ]
        hidden_columns = [
            range(int(one["min"]), int(one["max"]) + 1)
            for one in parser.column_dimensions.values()
            if one.get("hidden") in _TRUE
        ]
    rows: _Rows = {}
    has_hidden = False
    for number, column, cell in cells:
        is_hidden = parser.row_dimensions.get(str(number), {}).get("hidden") in _TRUE
        if is_hidden or any(column in span for span in hidden_columns):
            has_hidden = True
        else:
            rows.setdefault(number, {})[column] = cell
    budget.spend(sum(map(max, rows.values())) + len(cells) * len(hidden_columns) / 100)
    return rows, has_hidden


def _stands_out(cell: Any) -> bool:
    """A highlight marks a cell as bold does."""
    is_filled = getattr(cell.fill, "patternType", None) == "solid"
    return bool(cell.font.b) or (is_filled and cell.fill.fgColor.value not in _WHITE)


def _decimal_marks(rows: _Rows, locale: Locale) -> list[str]:
    """The file does not say whether 2.5 was shown as "2,5", but a question like "1,5 + 1" does."""
    values = [cell.value for row in rows.values() for cell in row.values()]
    texts = "\n".join(value for value in values if isinstance(value, str))
    marks = {"".join(found) for found in _DECIMAL_IN_SUM.findall(texts)}
    if len(marks) == 1:
        return list(marks)
    likeliest_first = sorted(MARKS, key=lambda mark: mark != locale.decimal_mark)
    return likeliest_first[: 1 + any(isinstance(value, int | float) for value in values)]


def _shown(cell: _Cell | None, decimal_mark: str, locale: Locale) -> str:
    if cell is None:
        return ""
    shown = _text(cell, decimal_mark, locale)
    if shown is None:
        return BadCell(str(cell.value), Reason.NUMBER_FORMAT)
    return Formatted(shown, (clean(shown),)) if cell.stands_out and type(shown) is str else shown


def _text(cell: _Cell, decimal_mark: str, locale: Locale) -> str | None:
    match cell.value:
        case str(text) if cell.is_error:
            return BadCell(text, Reason.CELL_ERROR)
        case str(text):
            return text.replace("_x000D_", "\r")  # Excel's escape, which openpyxl leaves in.
        case CellRichText() as runs:
            return "".join(
                run
                if isinstance(run, str)
                else shifted(run.text or "", (run.font.vertAlign or "")[:3])
                for run in runs
            ).replace("_x000D_", "\r")
        case bool(truth):
            saved = _BOOLEAN_FORMAT.fullmatch(cell.format)
            true, false = saved.groups() if saved else (locale.true, locale.false)
            return true if truth else false
        case date() as day:  # It was probably typed as a fraction or a range, such as 1/2.
            return BadCell(f"{day:%Y-%m-%d}", Reason.DATE)
        case time() as moment:
            return format_time(moment, cell.format)
        case timedelta():
            return None
        case number:
            return format_number(number, cell.format, decimal_mark)
