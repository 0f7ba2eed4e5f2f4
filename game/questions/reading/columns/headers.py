"""Finding a table's header."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Final

from game.questions.reading import words
from game.questions.reading.columns.sample import Sample
from game.questions.reading.results import Row
from game.questions.reading.tables import MAX_COLUMNS, is_bold, is_question
from game.questions.reading.words import Name

SEARCHED_ROWS: Final = 30

SIDES: Final = (Name.QUESTION, Name.TERM, Name.LANGUAGE, Name.ANSWER, Name.MEANING)
_WORD: Final = re.compile(r".*[^\W\d]{3}")  # Above numbers or symbols.
_CAPITALS: Final = (re.compile(r"[A-ZÀ-Ý]"), re.compile(r"[A-ZÀ-Ý ]{3,}$"))


Named = dict[Name | None, list[int]]


def find(rows: Sequence[Row]) -> int | None:
    """Return the index of the row that plainly names the columns."""
    named = [names_in(row) for row in rows[:SEARCHED_ROWS]]
    for index, at in enumerate(named):
        has_answers = at[Name.RIGHT] or at[Name.ANSWER] or at[Name.OPTIONS] or at[Name.OPTION][1:]
        if at[Name.QUESTION] and has_answers:
            return index
    # The questions may be called anything, as in "Country, A, B, C, D, Correct".
    found = [index for index, at in enumerate(named) if _names_answers(rows[index], at)]
    if len(found) == 1 and len(rows) > 1:
        return found[0]
    start = first_full_row(rows)
    if len(rows) < start + 2:
        return None
    names = _telling_names(rows[start:])
    sides = [name for name in names if name in SIDES]
    # "Word, Palabra" is a row of vocabulary, and "English, Español" is a header.
    is_named = sides and (len(set(names)) > 1 or sides.count(Name.LANGUAGE) > 1)
    bold = [len(row.filled) > 1 and all(map(is_bold, row.filled)) for row in rows[start:][:5]]
    first = rows[start].filled[0]
    could_ask = is_question(first) or any(map(str.isdigit, first))
    return start if is_named or (bold[0] and not any(bold[1:]) and not could_ask) else None


def first_full_row(rows: Sequence[Row]) -> int:
    return next((at for at, row in enumerate(rows[:SEARCHED_ROWS]) if len(row.filled) > 1), 0)


def names_in(row: Row) -> Named:
    named: Named = defaultdict(list)
    for column, cell in enumerate(row.cells[:MAX_COLUMNS]):
        if cell:
            named[words.name(cell)].append(column)
    if named[Name.QUESTION] and [row.cells[one] for one in named[Name.OPTION]] == ["A"]:
        named[Name.ANSWER] += named.pop(Name.OPTION)  # As in "Q, A".
    return named


def _names_answers(row: Row, at: Named) -> bool:
    """The words "Right" and "Wrong" are not enough, because they may answer a question."""
    if len(at[Name.OPTION]) > 1:
        return bool(at[Name.RIGHT] or at[Name.ANSWER]) and not any(map(is_question, row.cells[:1]))
    return bool(at[Name.WRONG]) and any(words.split(row.cells[one])[1:] for one in at[Name.RIGHT])


def _telling_names(rows: Sequence[Row]) -> list[Name]:
    """The names in the first row, except those of a sort that the rows below it have too."""
    first = rows[0]
    below = [row for row in rows[1:6] if row.cells != first.cells]
    if any(is_question(cell) and words.name(cell) is None for cell in first.cells):
        return []
    return [
        name
        for column, cell in enumerate(first.cells[:MAX_COLUMNS])
        if (name := words.name(cell))
        and name not in {Name.RIGHT, Name.WRONG}
        and (len(cell) > 2 or cell in {"Q", "P", "#"})
        and not any(words.name(row.cell(column)) is name for row in below)
    ]


def may_be_header(rows: Sequence[Row]) -> bool:
    """Whether the first row has a header's words, or is written unlike all the others."""
    first, sample = rows[0], Sample(rows[1:])
    if not sample.rows or any(len(cell.split()) > 3 or is_question(cell) for cell in first.cells):
        return False
    names = _telling_names(rows)
    if len(set(names)) == 1 < len(names):  # A word and its translation.
        return False
    if names or all("subject" in words.first_senses(cell) for cell in first.filled):
        return True
    if len(sample.rows) < 2 or any(map(str.isdigit, "".join(first.cells))):
        return False

    def differs(style: re.Pattern[str]) -> list[bool]:
        return [
            bool(style.match(cell) and sample.cells(column))
            and sample.share(column, style.match) < 0.1
            for column, cell in enumerate(first.cells)
            if cell
        ]

    heads_questions = len(sample.rows) > 4 and sample.share(0, is_question) == 1
    return heads_questions or any(differs(_WORD)) or any(all(differs(one)) for one in _CAPITALS)
