"""Turning a file's bytes into text, and text into rows of cells."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from statistics import median_low
from typing import Final

from charset_normalizer import from_bytes

from game.questions.reading.markup import from_markdown
from game.questions.reading.results import Reason, Refusal, Row, Table, UnreadableError
from game.questions.reading.tables import (
    SAMPLED_ROWS,
    BadCell,
    CellBudget,
    Formatted,
    filled_rows,
    share,
    without_empty_columns,
)

CODE_PAGES: Final = {"windows": "cp1252", "mac": "mac_roman", "dos": "cp850"}
MAX_CONTROL_CHARACTERS: Final = 10  # A text file may have a stray one. Other files have many.
WHOLE_LINES: Final = "\n"  # As a separator, it gives one cell for each line.

_OTHER_FORMATS: Final = (b"%PDF", b"{\\rtf")
_CONTROL: Final = re.compile(r"[\x00-\x08\x0e-\x1f]")
_FENCE: Final = re.compile(r"```\w*")
_RULE: Final = re.compile(r"(?=.*--)[-|:+ ]+")  # In Markdown it underlines a table's header.
_ERROR: Final = re.compile(r"#[¡¿]?[A-ZÀ-Ý/0]{3,}[!?]|#N/[AD]|Err:\d{3}")  # In any language.


def decode(data: bytes, code_page: str = "") -> str:
    # The library's own ranking takes some short Spanish files for Chinese, and some UTF-8 for
    # Windows text. Its usual threshold refuses a file that is full of symbols.
    pages = [CODE_PAGES[code_page]] if code_page else CODE_PAGES.values()
    encodings = ["utf_8", "utf_16", *pages]
    matches = from_bytes(data, cp_isolation=encodings, threshold=100)
    match = min(matches, key=lambda one: encodings.index(one.encoding), default=None)
    if match is None or data.startswith(_OTHER_FORMATS):
        raise UnreadableError(Refusal.UNKNOWN_FORMAT)
    text = str(match)
    if len(_CONTROL.findall(text)) > MAX_CONTROL_CHARACTERS:
        raise UnreadableError(Refusal.UNKNOWN_FORMAT)
    return text


def table(text: str, separator: str, *, markdown: bool = True, limit: int | None = None) -> Table:
    """Split the text, or only its first rows if there is a `limit`."""
    found = list(islice(records(text, separator), limit))
    if separator == ",":
        _mark_stray_commas(found)
    ruled = {number for number, cells in enumerate(found) if _RULE.fullmatch("".join(cells))}
    rows = filled_rows((at + 1, cells) for at, cells in enumerate(found) if at not in ruled)

    def shown(cell: str, row: Row) -> str:
        if _ERROR.fullmatch(cell):
            return BadCell(cell, Reason.CELL_ERROR)
        cell = from_markdown(cell) if markdown else cell
        return Formatted(cell, (cell,)) if separator == "|" and row.number in ruled else cell

    rows = [Row(row.number, tuple(shown(cell, row) for cell in row.cells)) for row in rows]
    return Table(rows if limit else without_empty_columns(rows))


def sample(text: str, separator: str) -> list[list[str]]:
    """The first rows that hold more than a row number, with the spaces around their cells."""
    found = (
        cells
        for cells in records(text, separator)
        if "".join(cells).strip()
        and not (len(cells) == 1 and cells[0].isdigit())
        and not _RULE.fullmatch("".join(cells))
    )
    return list(islice(found, SAMPLED_ROWS))


def records(text: str, separator: str) -> Iterator[list[str]]:
    """Split text as a spreadsheet does when it is pasted: only a wholly quoted cell is unquoted.

    The `csv` module would take the quotation marks out of `"Dog" in Spanish`, and would let one
    that is never closed swallow the rest of the list.
    """
    ends = re.escape(separator) + "\n"
    spaces = "" if separator == " " else " *"
    field = re.compile(rf'(?:{spaces}"([^"]*(?:""[^"]*)*)"{spaces}|([^{ends}]*))([{ends}]|\Z)')
    budget, cells = CellBudget(), []
    for match in field.finditer(text):
        quoted, plain, end = match.groups()
        budget.spend(1)
        cells.append(plain if quoted is None else quoted.replace('""', '"'))
        if end in "\n":  # The end of a line, or of the text.
            yield [] if _FENCE.fullmatch("".join(cells)) else cells
            cells = []


def is_split(cells: list[str]) -> bool:
    return len(cells) > 1


def is_plainly_split(cells: list[str]) -> bool:
    """Whether no separator could be punctuation, as in "old, or new" and "1,5 + 1"."""
    return len(cells) > 1 and not any(
        after.startswith(" ") or (before[-1:].isdigit() and re.match(r"\d+[ )]", after))
        for before, after in pairwise(cells)
    )


def _mark_stray_commas(found: list[list[str]]) -> None:
    """A row that is wider than most, and has a comma as in a sentence, has lost its columns."""
    split = [cells for cells in found if is_split(cells)]
    if share(split, is_plainly_split) >= 0.5:
        usual_width = median_low(map(len, split))
        for cells in split:
            if len(cells) > usual_width and any(cell[:1] == " " for cell in cells[1:]):
                cells[:] = (BadCell(cell, Reason.AMBIGUOUS_SPLIT) for cell in cells)
