"""Splitting a pasted list of jumps into rows, without what a spreadsheet or a document adds."""

import re
import unicodedata
from dataclasses import replace
from typing import Final

from game.boards.jump_tables import NUMBER, Row, counts_rows, flatten_tables

_LIST_MARKER: Final = re.compile(r"^(?:[-\u2010-\u2015]\s+|\(?\d+\)\s*|\d+\.\s+)(?=.)")
_FIRST_CELL: Final = re.compile(r"\D*?(\d+)[\s,;|]+(?=\w)")
_PAIR_IN_BRACKETS: Final = re.compile(r"([(\[])\s*(\d+)\s*,\s*(\d+)\s*([)\]])")
_QUOTE_MARK: Final = r"[\"'\u2018\u2019“”«»]"
_QUOTING: Final = re.compile(rf"(?<!\d){_QUOTE_MARK}|{_QUOTE_MARK}(?!\d)")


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
    return _without_index_column([_unformatted(row) for row in flatten_tables(rows)])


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
    return replace(row, text=_LIST_MARKER.sub("", text))


def _without_index_column(rows: list[Row]) -> list[Row]:
    """Drop the first of three or more columns if it counts the rows, from 0 or from 1."""
    table = {row: list(map(int, found)) for row in rows if (found := NUMBER.findall(row.text))}
    firsts = [numbers[0] for numbers in table.values()]
    is_index = len(firsts) > 1 and counts_rows(firsts)
    wide = [numbers for numbers in table.values() if len(numbers) > 2]
    # "1,38,37" may as well be a start, an end and a length.
    if not is_index or all(third == abs(second - first) for first, second, third, *_ in wide):
        return rows
    indexes = {row: _FIRST_CELL.match(row.text) for row in table}
    if not all(indexes.values()):
        return rows
    return [
        replace(row, text=row.text[: index.start(1)] + row.text[index.end() :])
        if (index := indexes.get(row))
        else row
        for row in rows
    ]
