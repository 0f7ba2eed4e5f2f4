"""OpenDocument spreadsheets, which store each cell's text as it was shown.

We read that text from the XML. Libraries for this format give the value instead, so that "50%"
would become 0.5.
"""

from collections.abc import Iterator
from typing import Final
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from game.questions.reading.results import Reason, Refusal, Table, UnreadableError, excerpt
from game.questions.reading.tables import BadCell, CellBudget, clean, filled_rows

CONTENT: Final = "content.xml"

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
_CALC: Final = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_WHITESPACE: Final = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}


def sheets(parts: dict[str, bytes]) -> Iterator[Table]:
    document = fromstring(parts[CONTENT])
    spreadsheet = document.find(f"{_OFFICE}body/{_OFFICE}spreadsheet")
    if spreadsheet is None:
        raise UnreadableError(Refusal.UNKNOWN_FORMAT)
    hidden = {
        style.get(f"{_STYLE}name")
        for style in document.iterfind(f".//*[@{_TABLE}display='false']/..")
    }
    budget = CellBudget()
    for sheet in spreadsheet.iterfind(f"{_TABLE}table"):
        if sheet.get(f"{_TABLE}style-name", "") not in hidden:
            name = excerpt(clean(sheet.get(f"{_TABLE}name", "")))
            yield Table(filled_rows(_rows(sheet, budget)), name)


def _rows(sheet: Element, budget: CellBudget) -> Iterator[tuple[int, list[str]]]:
    number = 1
    for row in sheet.iter(f"{_TABLE}table-row"):
        repeats = _repeats(row, "rows")
        if cells := _cells(row, budget):
            budget.spend(len(cells) * (repeats - 1))
            yield from ((number + offset, cells) for offset in range(repeats))
        number += repeats


def _cells(row: Element, budget: CellBudget) -> list[str]:
    """A row ends with one empty cell that is repeated thousands of times. It is not expanded."""
    cells: list[str] = []
    gap = 0
    for cell in row:
        repeats = _repeats(cell, "columns")
        if text := _shown(cell):
            budget.spend(gap + repeats)
            cells += [""] * gap + [text] * repeats
            gap = 0
        else:
            gap += repeats
    return cells


def _repeats(element: Element, what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}-repeated", 1)))


def _shown(cell: Element) -> str:
    text = "\n".join(map(_text_in, cell.iterfind(f"{_TEXT}p")))
    if cell.get(f"{_OFFICE}value-type") == "date":
        return BadCell(text, Reason.DATE)
    if cell.get(f"{_CALC}value-type") == "error":
        return BadCell(text, Reason.CELL_ERROR)
    # A file that a program wrote may have only the value.
    return text or cell.get(f"{_OFFICE}value") or cell.get(f"{_OFFICE}boolean-value", "")


def _text_in(element: Element) -> str:
    inner = (_WHITESPACE.get(child.tag) or _text_in(child) for child in element)
    tails = (child.tail or "" for child in element)
    return (element.text or "") + "".join(map(str.__add__, inner, tails))
