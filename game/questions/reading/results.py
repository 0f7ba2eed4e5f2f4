"""What reading gives, and its limits. `game.questions.wording` has a sentence for each value."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cached_property
from typing import Final, NamedTuple, Self

from game.core.questions import Question

MAX_BYTES: Final = 1024 * 1024
MAX_QUESTIONS: Final = 2000
QUESTION_LENGTH: Final = 300
ANSWER_LENGTH: Final = 120
MAX_RIGHT: Final = 4
MAX_WRONG: Final = 3
EXCERPT_LENGTH: Final = 80


class Reason(StrEnum):
    """Why a row was skipped. The values are stored with sets, so they must not change."""

    NO_QUESTION = auto()
    NO_ANSWER = auto()
    NO_RIGHT_ANSWER = auto()
    NOTHING_TO_BORROW = auto()
    LONG_QUESTION = auto()
    LONG_ANSWER = auto()
    TOO_MANY_ANSWERS = auto()
    BAD_KEY = auto()
    AMBIGUOUS_KEY = auto()
    AMBIGUOUS_SPLIT = auto()
    ABOVE_HEADER = auto()
    DATE = auto()
    CELL_ERROR = auto()
    NUMBER_FORMAT = auto()


class Refusal(StrEnum):
    """Why nothing at all could be read."""

    UNKNOWN_FORMAT = auto()
    TOO_MANY_QUESTIONS = auto()
    TOO_MANY_CELLS = auto()


class UnreadableError(Exception):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal


class Assumption(StrEnum):
    """What sets one reading of an ambiguous file apart from the others."""

    COLUMNS = auto()
    PAIRS = auto()
    PROMPTS = auto()
    NEXT_LINES = auto()
    SECOND_LINES = auto()
    HTML = auto()
    HEADER = auto()
    NO_HEADER = auto()
    RIGHT_ANSWER_FIRST = auto()
    MARKED = auto()
    NO_KEY = auto()
    KEY_COLUMN = auto()
    KEY_IS_POSITION = auto()
    KEY_IS_TEXT = auto()
    KEY_FROM_ZERO = auto()
    KEY_FROM_ONE = auto()
    DECIMAL_POINT = auto()
    DECIMAL_COMMA = auto()


class Locale(NamedTuple):
    """What a file leaves to the language of the teacher's page."""

    decimal_mark: str
    true: str
    false: str
    hidden: str  # What to call a workbook's hidden cells, among the things that were left out.


ENGLISH: Final = Locale(".", "TRUE", "FALSE", "hidden rows and columns")


class Skipped(NamedTuple):
    row: int
    reason: Reason
    text: str  # The start of the row, by which the teacher can recognize it.


class Role(StrEnum):
    """What a column holds."""

    QUESTION = auto()
    ANSWER = auto()
    WRONG = auto()
    OPTION = auto()  # It is right or wrong as the key says, or a mark such as "*".
    KEY = auto()
    NOTHING = auto()


class Row(NamedTuple):
    number: int  # From 1, as a spreadsheet shows it.
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Table(NamedTuple):
    rows: Sequence[Row] = ()  # Only those that hold something.
    name: str = ""  # Of the sheet.
    assumptions: tuple[Assumption, ...] = ()
    above: Sequence[Row] = ()  # What came before the header, and titles and headings anywhere.

    @property
    def width(self) -> int:
        return max((len(row.cells) for row in self.rows), default=0)

    def assuming(self, *assumptions: Assumption) -> Self:
        return self._replace(assumptions=(*self.assumptions, *assumptions))


class Sheet(NamedTuple):
    name: str
    tables: list[Table]  # There are two if a decimal mark would change a cell.
    has_hidden: bool


class Entry(NamedTuple):
    """A row of the list, and its question as far as it was understood."""

    number: int
    cells: tuple[str, ...]
    question: Question
    reason: Reason | None = None  # Why it cannot be used.


@dataclass(frozen=True)
class Reading:
    rows: tuple[Entry, ...] = ()  # Every row but the header, usable or not.
    table: Table = field(default_factory=Table)
    roles: tuple[Role, ...] = ()  # One for each of the table's columns.
    has_header: bool = False  # Whether the table's first row names the columns.
    left_out: tuple[str, ...] = ()  # Title rows, and the names of unused columns and sheets.
    assumptions: tuple[Assumption, ...] = ()

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        return tuple(row.question for row in self.rows if not row.reason)

    @property
    def skipped(self) -> tuple[Skipped, ...]:
        return tuple(
            Skipped(row.number, row.reason, excerpt(" | ".join(filter(None, row.cells))))
            for row in self.rows
            if row.reason
        )

    @property
    def header(self) -> tuple[str, ...]:
        return self.table.rows[0].cells if self.has_header else ()

    @property
    def sheet(self) -> str:
        return self.table.name

    @property
    def fingerprint(self) -> str:
        """Identifies this reading in a form. It no longer matches once the text is edited."""
        understood = [row.question for row in self.rows]
        return hashlib.sha256(repr(understood).encode()).hexdigest()[:16]


def excerpt(text: str) -> str:
    text = text.replace("\n", " ")
    return text if len(text) <= EXCERPT_LENGTH else f"{text[: EXCERPT_LENGTH - 1]}…"
