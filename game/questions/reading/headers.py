"""Recognizing a header row, in English or Spanish: ours, Gimkit's, Blooket's or Kahoot's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Final

from game.common.names import fold
from game.questions.reading.results import Row
from game.questions.reading.tables import MAX_COLUMNS

SEARCHED_ROWS: Final = 30
_LONGEST_NAME: Final = 100
_NOTE: Final = re.compile(r"[(\[*]| [-\u2013\u2014] |,| max\b")  # As in "Answer 3 (optional)".
_ANSWER: Final = r"(?:answer|option|choice|respuesta|opcion|alternativa)s?"


class Role(Enum):
    QUESTION = auto()
    WRONG = auto()
    RIGHT = auto()  # Beside options it is the key, which says which of them are right.
    OPTION = auto()
    ANSWER = auto()  # The right answer, unless another column says so more plainly.


Columns = dict[Role | None, list[int]]

_NAMES: Final = {
    Role.QUESTION: r"(?:question|pregunta|enunciado|prompt|term|termino)s?(?: text)?"
    r"|texto de (?:la )?pregunta|front",
    Role.WRONG: rf"(?:{_ANSWER} (?:\w )?)?"
    r"(?:incorrect|wrong|distract|fals[ao]|false \w|erronea|mala|other|otra).*",
    Role.RIGHT: rf"(?:{_ANSWER} |letra )?(?:correct[ao]?s?|right)(?: {_ANSWER}| letter)?(?: ?\d)?"
    r"|(?:answer )?key|clave|solucion(?:es)?|solution",
    Role.OPTION: rf"{_ANSWER} ?#?[1-9a-h](?: .*)?|[1-9a-h]\)?",
    Role.ANSWER: r"answers?|respuestas?|definitions?|definicion(?:es)?|back",
}
_PATTERNS: Final = {role: re.compile(name) for role, name in _NAMES.items()}


@dataclass(frozen=True)
class Header:
    """A header row, and the columns that have each role."""

    row: Row
    question: int
    right: list[int]
    wrong: list[int]
    options: list[int]

    @property
    def has_answers(self) -> bool:
        return bool(self.right) or len(self.options) > 1

    @property
    def key_is_position(self) -> bool:
        """Blooket and Kahoot call their key "Correct answer(s)", and it always holds numbers."""
        return "(s)" in self.row.cell(self.right[0]).lower()


def find(rows: Sequence[Row]) -> Header | None:
    """Return the first row that names a column of questions and some of answers.

    The first row of all is a header too if it says only "Question".
    """
    named = [(row, _columns(row)) for row in rows[:SEARCHED_ROWS]]
    for row, columns in named:
        if columns[Role.QUESTION]:
            header = _header(row, columns[Role.QUESTION][0], columns)
            if header.has_answers or (row is rows[0] and len(row.filled) == 1):
                return header
    # The questions may be called anything, as in "Country, A, B, C, D, Correct".
    found = [(row, columns) for row, columns in named if _names_answers(row, columns)]
    if len(found) == 1 and len(rows) > 1:
        row, columns = found[0]
        first_answer = min(min(one) for role, one in columns.items() if role and one)
        if before := [column for column in range(first_answer) if row.cells[column]]:
            return _header(row, before[-1], columns)
    return None


def _names_answers(row: Row, columns: Columns) -> bool:
    """The words "Right" and "Wrong" are not enough, because they may answer a question."""
    right = [fold(row.cells[column]) for column in columns[Role.RIGHT]]
    if len(columns[Role.OPTION]) > 1:
        return bool(right)
    return bool(columns[Role.WRONG]) and any(re.search(_ANSWER, name) for name in right)


def _header(row: Row, question: int, columns: Columns) -> Header:
    right, wrong, answers = columns[Role.RIGHT], columns[Role.WRONG], columns[Role.ANSWER]
    # A key means the column called "B", wherever that column has been moved to.
    options = sorted(columns[Role.OPTION], key=lambda column: _name(row.cells[column]))
    if right and not options and len(answers) > 1:  # Several columns are all called "Answer".
        options = answers
    return Header(row, question, right or answers[:1], wrong, [] if wrong else options)


def _columns(row: Row) -> Columns:
    columns: Columns = {role: [] for role in (*Role, None)}
    for column, cell in enumerate(row.cells[:MAX_COLUMNS]):
        columns[_role_of(cell) if cell else None].append(column)
    return columns


def _role_of(cell: str) -> Role | None:
    """A line break in a header may be inside its name, or before a note."""
    for name in map(_name, (cell, cell.partition("\n")[0])):
        if name.endswith(("#", "number")):  # Blooket's first column is "Question #".
            return None
        for role, pattern in _PATTERNS.items():
            if pattern.fullmatch(name):
                return role
    return None


def _name(cell: str) -> str:
    text = re.sub("[_\n]", " ", fold(cell[:_LONGEST_NAME])).replace("(s)", "")
    return _NOTE.split(text)[0].strip(" :.¿?")
