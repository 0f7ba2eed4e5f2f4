"""What reading gives, and its limits. `game.questions.wording` has a sentence for each value."""

import hashlib
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Final, NamedTuple

from game.core.questions import Question

MAX_BYTES: Final = 1024 * 1024
MAX_QUESTIONS: Final = 2000
QUESTION_LENGTH: Final = 300
ANSWER_LENGTH: Final = 120
MAX_RIGHT: Final = 4
MAX_WRONG: Final = 3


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
    NO_KEY_COLUMN = auto()


class UnreadableError(Exception):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal


class Assumption(StrEnum):
    """What sets one reading of an ambiguous file apart from the others."""

    COLUMNS = auto()
    PAIRS = auto()
    PROMPTS = auto()
    NUMBERED_ROWS = auto()
    RIGHT_ANSWER_FIRST = auto()
    KEY_LAST = auto()
    KEY_IS_POSITION = auto()
    KEY_IS_TEXT = auto()


class Skipped(NamedTuple):
    row: int
    reason: Reason
    text: str  # The start of the row, by which the teacher can recognize it.


@dataclass(frozen=True)
class Reading:
    questions: tuple[Question, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    left_out: tuple[str, ...] = ()  # Title rows, and the names of unused columns and sheets.
    sheet: str = ""
    assumptions: tuple[Assumption, ...] = ()

    @property
    def has_answers(self) -> bool:
        return any(question.right for question in self.questions)

    @property
    def fingerprint(self) -> str:
        """Identifies this reading in a form. It no longer matches once the text is edited."""
        return hashlib.sha256(repr(self.questions).encode()).hexdigest()[:16]
