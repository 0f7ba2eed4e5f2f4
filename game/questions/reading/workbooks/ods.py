"""OpenDocument spreadsheets, which store each cell's text as it was shown.

We read that text from the XML. Libraries for this format give the value instead, so that "50%"
would become 0.5.
"""

from collections.abc import Iterator
from typing import Final, NamedTuple
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from game.questions.reading.markup import shifted
from game.questions.reading.results import Reason, Refusal, Sheet, Table, UnreadableError, excerpt
from game.questions.reading.tables import (
    BadCell,
    CellBudget,
    Formatted,
    clean,
    filled_rows,
    without_empty_columns,
)
from game.questions.reading.workbooks.archives import damage_refused

CONTENT: Final = "content.xml"
DEEPEST_TEXT: Final = 50

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
_FORMAT: Final = "{urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0}"
_CALC: Final = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_WHITE: Final = {None, "transparent", "#ffffff"}
_WHITESPACE: Final = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}


class _Styles(NamedTuple):
    """The names of the styles that matter."""

    hidden: set[str]
    bold: set[str]  # Or highlighted.
    shifts: dict[str, str]  # To "sup" or "sub".


def sheets(parts: dict[str, bytes]) -> Iterator[Sheet]:
    with damage_refused():
        document = fromstring(parts[CONTENT])
    spreadsheet = document.find(f"{_OFFICE}body/{_OFFICE}spreadsheet")
    if spreadsheet is None:
        raise UnreadableError(Refusal.UNKNOWN_FORMAT)
    styles, budget = _styles(document), CellBudget()
    for sheet in spreadsheet.iterfind(f"{_TABLE}table"):
        if sheet.get(f"{_TABLE}style-name", "") not in styles.hidden:
            name = excerpt(clean(sheet.get(f"{_TABLE}name", "")))
            rows = list(_rows(sheet, styles, budget))
            hidden = _hidden_columns(sheet, max((len(cells) for _, cells, _ in rows), default=0))
            seen = [
                (number, ["" if is_hidden or at in hidden else one for at, one in enumerate(cells)])
                for number, cells, is_hidden in rows
            ]
            table = Table(without_empty_columns(filled_rows(seen)), name)
            yield Sheet(name, [table], seen != [row[:2] for row in rows])


def _styles(document: Element) -> _Styles:
    styles = _Styles(set(), set(), {})
    for style in document.iter(f"{_STYLE}style"):
        name = style.get(f"{_STYLE}name", "")
        properties = {key: value for child in style for key, value in child.attrib.items()}
        if properties.get(f"{_TABLE}display") == "false":
            styles.hidden.add(name)
        is_filled = properties.get(f"{_FORMAT}background-color") not in _WHITE
        if is_filled or properties.get(f"{_FORMAT}font-weight") == "bold":
            styles.bold.add(name)
        if (
            position := properties.get(f"{_STYLE}text-position", "0")
            .lstrip("0")
            .partition(" ")[0]
            .strip("%")
        ):
            styles.shifts[name] = "sub" if position.startswith(("sub", "-")) else "sup"
    return styles


def _is_hidden(element: Element) -> bool:
    return element.get(f"{_TABLE}visibility", "visible") != "visible"


def _hidden_columns(sheet: Element, width: int) -> set[int]:
    hidden: set[int] = set()
    start = 0
    for column in sheet.iter(f"{_TABLE}table-column"):
        end = min(start + _repeats(column, "columns"), width)
        hidden.update(range(start, end) if _is_hidden(column) else ())
        start = end
    return hidden


def _rows(
    sheet: Element, styles: _Styles, budget: CellBudget
) -> Iterator[tuple[int, list[str], bool]]:
    number = 1
    for row in sheet.iter(f"{_TABLE}table-row"):
        repeats = _repeats(row, "rows")
        if cells := _cells(row, styles, budget):
            budget.spend(len(cells) * (repeats - 1))
            yield from ((number + offset, cells, _is_hidden(row)) for offset in range(repeats))
        number += repeats


def _cells(row: Element, styles: _Styles, budget: CellBudget) -> list[str]:
    """A row ends with one empty cell that is repeated thousands of times. It is not expanded."""
    cells: list[str] = []
    gap = 0
    for cell in row:
        repeats = _repeats(cell, "columns")
        if text := _shown(cell, styles):
            budget.spend(gap + repeats)
            cells += [""] * gap + [text] * repeats
            gap = 0
        else:
            gap += repeats
    return cells


def _repeats(element: Element, what: str) -> int:
    count = element.get(f"{_TABLE}number-{what}-repeated", "1")
    if not count.isdecimal() or len(count) > 12:
        raise UnreadableError(Refusal.UNKNOWN_FORMAT)
    return max(1, int(count))


def _shown(cell: Element, styles: _Styles) -> str:
    text = "\n".join(_text_in(paragraph, styles) for paragraph in cell.iterfind(f"{_TEXT}p"))
    if cell.get(f"{_OFFICE}value-type") == "date":
        return BadCell(text, Reason.DATE)
    if cell.get(f"{_CALC}value-type") == "error":
        return BadCell(text, Reason.CELL_ERROR)
    # A file that a program wrote may have only the value.
    text = text or cell.get(f"{_OFFICE}value") or cell.get(f"{_OFFICE}boolean-value", "")
    is_bold = text and cell.get(f"{_TABLE}style-name") in styles.bold
    return Formatted(text, (clean(text),)) if is_bold else text


def _text_in(element: Element, styles: _Styles, depth: int = 0) -> str:
    if depth > DEEPEST_TEXT:
        raise UnreadableError(Refusal.UNKNOWN_FORMAT)
    inner = (_WHITESPACE.get(one.tag) or _text_in(one, styles, depth + 1) for one in element)
    tails = (child.tail or "" for child in element)
    text = (element.text or "") + "".join(map(str.__add__, inner, tails))
    return shifted(text, styles.shifts.get(element.get(f"{_TEXT}style-name", ""), ""))
