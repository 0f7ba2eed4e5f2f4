"""A sentence for each value that the reader gives."""

from collections.abc import Iterable, Sequence
from typing import Any, Final

from django.utils.formats import get_format
from django.utils.translation import gettext, gettext_noop, pgettext

from game.questions.reading.results import (
    ANSWER_LENGTH,
    MAX_QUESTIONS,
    QUESTION_LENGTH,
    Assumption,
    Locale,
    Reading,
    Reason,
    Refusal,
    Role,
    excerpt,
)

REASONS: Final = {
    Reason.NO_QUESTION: gettext_noop("It has no question."),
    Reason.NO_ANSWER: gettext_noop("It has no answer."),
    Reason.NO_RIGHT_ANSWER: gettext_noop("It does not say which answer is right."),
    Reason.NOTHING_TO_BORROW: gettext_noop(
        "It has no wrong answer, and no other row has a different answer to borrow. "
        "Add a wrong answer, or another question."
    ),
    Reason.LONG_QUESTION: gettext_noop("The question has more than %(question)d characters."),
    Reason.LONG_ANSWER: gettext_noop("An answer has more than %(answer)d characters."),
    Reason.TOO_MANY_ANSWERS: gettext_noop(
        "It has too many answers. A question can have three wrong ones at most."
    ),
    Reason.BAD_KEY: gettext_noop(
        "Its right answer is not the letter, the number or the text of one of its answers."
    ),
    Reason.AMBIGUOUS_KEY: gettext_noop(
        "Its right answer could mean an answer's place or its text. Use a letter, such as B."
    ),
    Reason.AMBIGUOUS_SPLIT: gettext_noop(
        "It could be split in more than one place. Check its commas and dashes."
    ),
    Reason.ABOVE_HEADER: gettext_noop("It comes before the row that names the columns."),
    Reason.DATE: gettext_noop(
        "The spreadsheet holds a date here, as it does if you type 1/2. "
        "Format the cell as text, and type it again."
    ),
    Reason.CELL_ERROR: gettext_noop("One of its cells shows a spreadsheet error."),
    Reason.NUMBER_FORMAT: gettext_noop(
        "We can't tell how one of its numbers was shown. Format the cell as text."
    ),
}

REFUSALS: Final = {
    Refusal.UNKNOWN_FORMAT: gettext_noop(
        "We can't read that file. Save it as .xlsx, .ods or .csv with no password, "
        "or copy its questions and paste them here."
    ),
    Refusal.TOO_MANY_QUESTIONS: gettext_noop(
        "A set can have up to %(questions)d questions. Split your list into smaller ones."
    ),
    Refusal.TOO_MANY_CELLS: gettext_noop(
        "That has too many cells to read. Copy only the questions, up to %(questions)d of them, "
        "and paste them here."
    ),
}

ASSUMPTIONS: Final = {
    Assumption.COLUMNS: gettext_noop("The punctuation separates each question from its answers."),
    Assumption.PAIRS: gettext_noop("Each line is a question and its answer."),
    Assumption.PROMPTS: gettext_noop("Each line is something to talk about, with no answer."),
    Assumption.NEXT_LINES: gettext_noop("Each question has its answers on the lines below it."),
    Assumption.SECOND_LINES: gettext_noop("A line on its own continues the answer above it."),
    Assumption.HTML: gettext_noop("Codes such as <br> are only formatting."),
    Assumption.HEADER: gettext_noop("The first row names the columns."),
    Assumption.NO_HEADER: gettext_noop("The first row is a question."),
    Assumption.RIGHT_ANSWER_FIRST: gettext_noop("The right answer comes just after the question."),
    Assumption.MARKED: gettext_noop("The right answer is the one that is marked or in bold."),
    Assumption.NO_KEY: gettext_noop("The right answers still have to be marked."),
    Assumption.KEY_COLUMN: gettext_noop(
        "A letter, a number or a repeat says which answer is right."
    ),
    Assumption.KEY_IS_POSITION: gettext_noop("“2” or “B” means the second answer."),
    Assumption.KEY_IS_TEXT: gettext_noop("“2” or “B” is the right answer itself."),
    Assumption.KEY_FROM_ZERO: gettext_noop("The answers are counted from 0."),
    Assumption.KEY_FROM_ONE: gettext_noop("The answers are counted from 1."),
    Assumption.DECIMAL_POINT: gettext_noop("Numbers are written with a decimal point, as 2.5."),
    Assumption.DECIMAL_COMMA: gettext_noop("Numbers are written with a decimal comma, as 2,5."),
}

_LIMITS: Final = {"question": QUESTION_LENGTH, "answer": ANSWER_LENGTH, "questions": MAX_QUESTIONS}


def locale() -> Locale:
    """What the page's language decides in reading a file."""
    return Locale(
        decimal_mark=get_format("DECIMAL_SEPARATOR"),
        true=pgettext("as a spreadsheet shows it", "TRUE"),
        false=pgettext("as a spreadsheet shows it", "FALSE"),
        hidden=gettext("hidden rows and columns"),
    )


def reason(value: Reason) -> str:
    return gettext(REASONS[value]) % _LIMITS


def skipped_rows(skipped: Iterable[Sequence[Any]]) -> list[dict[str, Any]]:
    """Put the reasons of a reading's or a set's skipped rows into words."""
    words = {value: reason(value) for value in Reason}
    return [{"row": row, "reason": words[why], "text": text} for row, why, text in skipped]


def refusal(value: Refusal) -> str:
    return gettext(REFUSALS[value]) % _LIMITS


def difference(reading: Reading, readings: Sequence[Reading]) -> str:
    """Say what this reading assumes that some of the others do not."""
    rivals = [other for other in readings if other.sheet == reading.sheet]
    sentences = [
        gettext(ASSUMPTIONS[assumption])
        for assumption in dict.fromkeys(reading.assumptions)
        if not all(assumption in other.assumptions for other in rivals)
    ]
    if any(one.table.rows == reading.table.rows and one.roles != reading.roles for one in rivals):
        sentences += _columns(reading)
    if len(rivals) < len(readings):
        sentences.insert(0, gettext("The sheet “%(name)s”.") % {"name": reading.sheet})
    return " ".join(sentences)


def _columns(reading: Reading) -> list[str]:
    """Say where the questions and the answers are, by the header's names if there are any."""
    names: dict[Role, list[str]] = {role: [] for role in Role}
    for column, role in enumerate(reading.roles):
        name = reading.table.rows[0].cell(column) if reading.has_header else ""
        names[role].append(excerpt(name) or str(column + 1))
    sentences = {
        Role.QUESTION: gettext("Questions: column %(names)s."),
        Role.ANSWER: gettext("Answers: column %(names)s."),
        Role.WRONG: gettext("Wrong answers: column %(names)s."),
    }
    return [
        one % {"names": ", ".join(names[role])} for role, one in sentences.items() if names[role]
    ]
