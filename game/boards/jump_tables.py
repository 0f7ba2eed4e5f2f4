"""Turning the tables in a pasted list into plain rows, each with one jump and its start first.

Each header begins a table. No column of squares is ignored: one that has no partner is a problem.
"""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Final

from game.boards.jump_columns import (
    KIND,
    OPPOSITE,
    Column,
    Pair,
    Role,
    name_columns,
    only_kind_in,
    pair_columns,
    usual_kind,
)
from game.core.board import SIDES

NUMBER: Final = re.compile(r"(\d+)(?:\.0+)?")  # A spreadsheet may write 3 as 3.0.

_DELIMITERS: Final = "\t;|,"
_STARTS_LIKE_A_JUMP: Final = re.compile(rf"\W*(?:\d|{KIND.pattern}|from|de)", re.IGNORECASE)
_SECTION: Final = re.compile(
    rf"\W*(?:(?:the|our|my|list of|las|nuestras|mis|lista de) )?{KIND.pattern}\W*", re.IGNORECASE
)
_TOTAL: Final = re.compile(r"(?:total(?:e?s)?|suma?|average|promedio):?", re.IGNORECASE)
_ONLY_SQUARES: Final = re.compile(r"\W*\d+(?:\.0+)?(?:\s*(?:[^\w\s./:]+|to|al?| )\s*\d+)?\W*")


@dataclass(frozen=True)
class Row:
    number: int
    text: str
    problem: str = ""  # The code of a problem that only the row's table could show.


def flatten_tables(rows: Sequence[Row]) -> list[Row]:
    """Return the rows without their headers, their titles and the columns that hold no squares."""
    # In a header of two rows, the lower one names the columns.
    are_headers = pairwise(map(_is_header, rows))
    headers = [at for at, (this, below) in enumerate(are_headers) if this and not below]
    if not headers:
        return list(rows)
    flat = [row for row in rows[: headers[0]] if _STARTS_LIKE_A_JUMP.match(row.text)]
    flat = [row for row in flat if NUMBER.search(row.text)]
    for start, end in zip(headers, [*headers[1:], None], strict=True):
        body = list(rows[start + 1 : end])
        if end and not NUMBER.search(body[-1].text):
            body.pop()  # It is the next table's title.
        above = rows[start - 1].text if start else ""
        flat += _flatten(rows[start], body, title="" if NUMBER.search(above) else above)
    return flat


def counts_rows(numbers: Sequence[int]) -> bool:
    return any(list(numbers) == list(range(first, first + len(numbers))) for first in (0, 1))


def _delimiter(header: str) -> str:
    return next((delimiter for delimiter in _DELIMITERS if delimiter in header), "")


def _cells(text: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


def _is_header(row: Row) -> bool:
    """A header has two or more names, of which one at least is about jumps."""
    delimiter = _delimiter(row.text)
    if not delimiter or NUMBER.search(row.text):
        return False
    columns = [column for column in name_columns(_cells(row.text, delimiter)) if column.name]
    return len(columns) > 1 and any(column.is_about_jumps for column in columns)


def _flatten(header: Row, body: Sequence[Row], title: str) -> Iterator[Row]:
    delimiter = _delimiter(header.text)
    table = {row: cells for row in body if _is_in_columns(cells := _cells(row.text, delimiter))}
    names = _cells(header.text, delimiter)
    if _has_unnamed_index(names, list(table.values())):
        names.insert(0, "")
    columns = name_columns(names, above=_cells(title, delimiter))
    with_squares = _columns_with_squares(list(table.values()))
    pairs = pair_columns(
        [one for one in columns if one.role in OPPOSITE or (one.name and one.index in with_squares)]
    )
    paired = {column.index for pair in pairs for column in (pair.left, pair.right)}
    stray = with_squares - paired - {one.index for one in columns if _is_no_square(one)}
    if not pairs and not any(_has_a_lone_square(columns, cells) for cells in table.values()):
        yield from body  # Its cells hold whole jumps, or the header was only a title.
        return
    if named := [column for column in columns if column.index in stray and column.name]:
        yield Row(header.number, named[0].name, "column")
        return
    kind = _section(title)
    for row in body:
        if row not in table:
            kind = kind if NUMBER.search(row.text) else _section(row.text)
            yield row
        elif any(map(_TOTAL.fullmatch, table[row])):
            continue
        elif not pairs or any(_is_square(_cell(table[row], index)) for index in stray):
            yield Row(row.number, row.text, "ambiguous")
        else:
            yield from _jumps_in(row, table[row], pairs, kind)


def _section(heading: str) -> str | None:
    """Return the kind that a heading such as "Our snakes" announces. "Snake game" is none."""
    return only_kind_in(heading) if _SECTION.fullmatch(heading) else None


def _jumps_in(row: Row, cells: list[str], pairs: list[Pair], section: str | None) -> Iterator[Row]:
    labelled = only_kind_in(" ".join(cell for cell in cells if KIND.fullmatch(cell)))
    for pair in pairs:
        kind = pair.kind
        if len(pairs) == 1:
            kind = labelled or kind or section
        if pair.needs_kind:
            kind = kind or usual_kind(pair, pairs)
        text = ",".join(_cell(cells, column.index) for column in pair.start_and_end(kind))
        if not any(map(str.isalnum, text)):
            continue  # Of two lists side by side, one is shorter.
        if pair.needs_kind and not kind:
            yield Row(row.number, text, "kind")
        else:
            yield Row(row.number, f"{kind or ''} {text}".strip())


def _cell(cells: Sequence[str], index: int) -> str:
    return cells[index] if index < len(cells) else ""


def _is_in_columns(cells: Sequence[str]) -> bool:
    """A heading is not, and nor are jumps that somebody has typed below the table."""
    counts = [len(NUMBER.findall(cell)) for cell in cells]
    return len(cells) > 1 and 1 in counts


def _has_unnamed_index(names: Sequence[str], table: Sequence[list[str]]) -> bool:
    are_wider = all(len(cells) == len(names) + 1 and cells[-1] for cells in table)
    return len(table) > 1 and are_wider and _is_index([cells[0] for cells in table])


def _is_index(cells: Sequence[str]) -> bool:
    numbers = [NUMBER.fullmatch(cell.strip(".)")) for cell in cells if cell]
    return all(numbers) and counts_rows([int(number[1]) for number in numbers if number])


def _is_square(cell: str) -> bool:
    largest = SIDES[-1] ** 2
    is_in_range = all(int(number) <= largest for number in NUMBER.findall(cell))
    return is_in_range and bool(_ONLY_SQUARES.fullmatch(cell))


def _columns_with_squares(table: Sequence[list[str]]) -> set[int]:
    """Return the columns in which some cell could be a square, unless they number the rows."""
    columns = defaultdict(list)
    for cells in table:
        for index, cell in enumerate(cells):
            columns[index].append(cell)
    found = [index for index, cells in columns.items() if any(map(_is_square, cells))]
    if len(found) > 2 and _is_index(columns[found[0]]):
        del found[0]
    return set(found)


def _is_no_square(column: Column) -> bool:
    return column.role in {Role.LENGTH, Role.OTHER}


def _has_a_lone_square(columns: Sequence[Column], cells: Sequence[str]) -> bool:
    """Whether a column that is about jumps has one square in this row, and not a whole jump."""
    return any(NUMBER.fullmatch(_cell(cells, one.index)) for one in columns if one.is_about_jumps)
