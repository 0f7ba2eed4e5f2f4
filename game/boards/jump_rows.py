"""Splitting a pasted list of jumps into rows, without what a spreadsheet or a document adds."""

import csv
import re
import unicodedata
from dataclasses import dataclass
from typing import Final

NUMBER: Final = re.compile(r"(\d+)(?:\.0+)?")  # A spreadsheet may write 3 as 3.0.
KIND: Final = re.compile(
    r"(?:(?P<ladder>ladder|escalera)|(?P<snake>snake|serpiente))s?\b(?: ?:)?", re.IGNORECASE
)
START_COLUMN: Final = re.compile(
    r"(?:\b|_)(?:from|start|source|head|desde|inici|origen|salida|cabeza)", re.IGNORECASE
)
END_COLUMN: Final = re.compile(
    r"(?:\b|_)(?:to\b|end|dest|target|tail|hasta|fin|llegada|cola\b)", re.IGNORECASE
)

_DELIMITER: Final = re.compile(r"[\t;,|]")
_STARTS_LIKE_A_JUMP: Final = re.compile(rf"\W*(?:\d|{KIND.pattern}|from|de)", re.IGNORECASE)
_LIST_MARKER: Final = re.compile(r"^(?:[-\u2010-\u2015]\s+|\(?\d+\)\s*|\d+\.\s+)(?=.)")
_FIRST_CELL: Final = re.compile(r"\D*?(\d+)[\s,;|]+(?=\w)")
_PAIR_IN_BRACKETS: Final = re.compile(r"([(\[])\s*(\d+)\s*,\s*(\d+)\s*([)\]])")
_QUOTE_MARK: Final = r"[\"'\u2018\u2019“”«»]"
_QUOTING: Final = re.compile(rf"(?<!\d){_QUOTE_MARK}|{_QUOTE_MARK}(?!\d)")


@dataclass(frozen=True)
class Row:
    number: int
    text: str


def split_rows(text: str) -> list[Row]:
    """Return the rows that have a letter or a digit, numbered as they are in the text."""
    text = "".join(map(_plain_character, text))
    # Indented JSON spreads a pair over several lines, but its brackets leave no doubt.
    text = _PAIR_IN_BRACKETS.sub(
        lambda pair: pair.expand(r"\1\2,\3\4") + "\n" * pair[0].count("\n"), text
    )
    rows = [
        Row(number, line)
        for number, line in enumerate(text.splitlines(), 1)
        if any(character.isalnum() for character in line)
    ]
    return _without_index_column([_unformatted(row) for row in _named_columns(rows) or rows])


def _plain_character(character: str) -> str:
    match unicodedata.category(character):
        case "Cf":  # It is invisible, like a byte-order mark.
            return ""
        case "No":  # Normalising would turn "①3" into 13, and "3²" into 32.
            return character
        case _:
            return unicodedata.normalize("NFKC", character)


def _unformatted(row: Row) -> Row:
    text = re.sub(" +", " ", _QUOTING.sub("", row.text)).strip()
    return Row(row.number, _LIST_MARKER.sub("", text))


def _named_columns(rows: list[Row]) -> list[Row] | None:
    """Keep the columns that a header names, start first. Return None if no header fits the rows."""
    for position, header in enumerate(rows):
        delimiter = _DELIMITER.search(header.text)
        if delimiter and START_COLUMN.search(header.text) and not NUMBER.search(header.text):
            table = _select_columns(rows[position:], delimiter[0])
            not_titles = [row for row in rows[:position] if _STARTS_LIKE_A_JUMP.match(row.text)]
            return table and not_titles + table
    return None


def _select_columns(rows: list[Row], delimiter: str) -> list[Row] | None:
    table = [
        next(csv.reader([row.text], delimiter=delimiter, skipinitialspace=True)) for row in rows
    ]
    names = table[0]
    starts = [column for column, name in enumerate(names) if START_COLUMN.search(name)]
    ends = [column for column, name in enumerate(names) if END_COLUMN.search(name)]
    if len(starts) != 1 or len(ends) != 1 or starts == ends:
        return None
    selected = []
    for row, cells in zip(rows, table, strict=True):
        if len(cells) != len(names):
            return None
        # Only an index has no name. Any other such column may hold more jumps.
        if any(cell.strip() and not name for name, cell in zip(names[1:], cells[1:], strict=True)):
            return None
        kinds = [cell for cell in cells if KIND.fullmatch(cell)]
        selected.append(Row(row.number, ",".join([cells[starts[0]], cells[ends[0]], *kinds])))
    return selected


def _without_index_column(rows: list[Row]) -> list[Row]:
    """Drop the first of three or more columns if it counts the rows, from 0 or from 1."""
    table = {row: list(map(int, found)) for row in rows if (found := NUMBER.findall(row.text))}
    firsts = [numbers[0] for numbers in table.values()]
    counts_rows = len(firsts) > 1 and any(
        firsts == list(range(first, first + len(firsts))) for first in (0, 1)
    )
    wide = [numbers for numbers in table.values() if len(numbers) > 2]
    # "1,38,37" may as well be a start, an end and a length.
    if not counts_rows or all(third == abs(second - first) for first, second, third, *_ in wide):
        return rows
    indexes = {row: _FIRST_CELL.match(row.text) for row in table}
    if not all(indexes.values()):
        return rows
    return [
        Row(row.number, row.text[: index.start(1)] + row.text[index.end() :])
        if (index := indexes.get(row))
        else row
        for row in rows
    ]
