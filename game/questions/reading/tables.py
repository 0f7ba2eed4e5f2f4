"""Rows of cells, which are what every kind of file is turned into."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import Final, Self, TypeVar

from game.common.names import tidy
from game.questions.reading.results import Reason, Refusal, Row, UnreadableError

MAX_CELLS: Final = 300_000  # Empty ones count too.
MAX_COLUMNS: Final = 100  # That hold something.
MAX_FILLED_ROWS: Final = 20_000  # A test takes several lines for each question.
SAMPLED_ROWS: Final = 200
LONGEST_LINE: Final = 1200  # No longer text could be played, so none is searched any further.

T = TypeVar("T")

_LINE_BREAK: Final = re.compile(r"\r\n|[\r\v\f\x85\u2028\u2029]")
_SPACES: Final = re.compile(r"[^\S\n]+")
_BLANK_LINES: Final = re.compile(r"\n{3,}")
# Control characters, direction overrides, and what a database or an XML file cannot hold.
_UNWANTED: Final = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u202d\u202e\ud800-\udfff\ufeff\ufffe\uffff]"
)
_FIRST_COMBINING_MARK: Final = "\u0300"
_LONGEST_CLEANED: Final = 5000  # Normalizing can take quadratic time. No usable cell is this long.


class BadCell(str):
    """A cell that cannot be trusted. A row that needs it is skipped for this reason."""

    reason: Reason

    def __new__(cls, text: str, reason: Reason) -> Self:
        cell = super().__new__(cls, clean(text) or "?")
        cell.reason = reason
        return cell

    def __reduce__(self) -> tuple[type[Self], tuple[str, Reason]]:  # Readings cross processes.
        return type(self), (str(self), self.reason)


class Formatted(str):
    """A cell that remembers its bold parts, which may mark a header or a right answer."""

    __slots__ = ("bold",)
    bold: tuple[str, ...]

    def __new__(cls, text: str, bold: tuple[str, ...] = ()) -> Self:
        cell = super().__new__(cls, text)
        cell.bold = bold
        return cell


class CellBudget:
    """Refuses a file once it has too many cells. A tiny workbook can describe billions."""

    def __init__(self) -> None:
        self._left: float = MAX_CELLS

    def spend(self, cells: float) -> None:
        self._left -= cells
        if self._left < 0:
            raise UnreadableError(Refusal.TOO_MANY_CELLS)


def filled_rows(numbered: Iterable[tuple[int, Sequence[str]]]) -> list[Row]:
    """Clean every cell, and drop empty rows and the empty cells that end a row."""
    rows = []
    for number, raw in numbered:
        cells = [_cleaned(cell) if cell else cell for cell in raw]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, tuple(cells)))
        if len(rows) > MAX_FILLED_ROWS:
            raise UnreadableError(Refusal.TOO_MANY_QUESTIONS)
    return rows


def _cleaned(cell: str) -> str:
    if isinstance(cell, Formatted):
        return Formatted(clean(cell), cell.bold)
    return cell if isinstance(cell, BadCell) else clean(cell)


def without_empty_columns(rows: Sequence[Row]) -> list[Row]:
    used = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})
    if len(used) > MAX_COLUMNS:
        raise UnreadableError(Refusal.TOO_MANY_CELLS)
    return [
        Row(row.number, tuple(row.cells[column] for column in used if column < len(row.cells)))
        for row in rows
    ]


def share(items: Sequence[T], test: Callable[[T], object]) -> float:
    """The part of the items that pass the test, from 0 to 1."""
    return sum(bool(test(item)) for item in items) / max(len(items), 1)


def is_bold(cell: str) -> bool:
    """Whether all of it was bold, perhaps together with a label that has been taken off."""
    spans = cell.bold if isinstance(cell, Formatted) and cell else ()
    return any(span == cell or span.endswith((f") {cell}", f". {cell}")) for span in spans)


def is_question(text: str) -> bool:
    """Whether it plainly asks something, or has a gap to fill."""
    return text.endswith(("?", "\uff1f", "\u061f")) or "¿" in text or "___" in text


def clean(text: str) -> str:
    """Remove what nobody meant to type, so that texts that look the same are equal."""
    text = _UNWANTED.sub("", _LINE_BREAK.sub("\n", text.strip()[:_LONGEST_CLEANED]))
    if text and max(text) >= _FIRST_COMBINING_MARK:
        text = tidy(unicodedata.normalize("NFC", text))
    text = _SPACES.sub(" ", text).replace(" \n", "\n").replace("\n ", "\n")
    return _BLANK_LINES.sub("\n\n", text).strip()
