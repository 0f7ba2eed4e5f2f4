"""Keeping the questions that can be played, and giving a reason for every other row."""

from collections.abc import Iterable, Sequence

from game.core.questions import Question
from game.questions.reading.results import (
    ANSWER_LENGTH,
    MAX_QUESTIONS,
    MAX_RIGHT,
    MAX_WRONG,
    QUESTION_LENGTH,
    Entry,
    Reading,
    Reason,
    Refusal,
    UnreadableError,
)
from game.questions.reading.tables import BadCell


def check_questions(questions: Iterable[Question]) -> Reading:
    """Check questions that did not come from a file. They are numbered as rows, from 1."""
    rows = [
        Entry(number, (question.text, *question.right, *question.wrong), question)
        for number, question in enumerate(questions, 1)
    ]
    return Reading(check(rows))


def reasons(questions: Iterable[Question]) -> list[Reason | None]:
    """For each question of a list, give the reason why it cannot be played, or None."""
    return [row.reason for row in check_questions(questions).rows]


def check(rows: Sequence[Entry]) -> tuple[Entry, ...]:
    # One row with an answer, usable or not, shows that this is not a list of prompts.
    has_answers = any(row.reason or row.question.right or row.question.wrong for row in rows)
    checked = [_checked(row, has_answers) for row in rows]
    while stranded := _with_nothing_to_borrow(checked):
        for index in stranded:
            checked[index] = checked[index]._replace(reason=Reason.NOTHING_TO_BORROW)
    if sum(not row.reason for row in checked) > MAX_QUESTIONS:
        raise UnreadableError(Refusal.TOO_MANY_QUESTIONS)
    return tuple(checked)


def _checked(row: Entry, needs_answer: bool) -> Entry:
    text, right, wrong, order, drawing = row.question
    bad = [cell.reason for cell in (text, *right, *wrong) if isinstance(cell, BadCell)]
    # No two buttons may be identical. "si" and "sí" are different, and may be the whole point.
    right = tuple(dict.fromkeys(right))
    wrong = tuple(answer for answer in dict.fromkeys(wrong) if answer not in right)
    faults = {
        Reason.NO_QUESTION: not text,
        Reason.NO_RIGHT_ANSWER: wrong and not right,
        Reason.NO_ANSWER: needs_answer and not right,
        Reason.LONG_QUESTION: len(text) > QUESTION_LENGTH,
        Reason.LONG_ANSWER: any(len(answer) > ANSWER_LENGTH for answer in right + wrong),
        Reason.TOO_MANY_ANSWERS: len(right) > MAX_RIGHT or len(wrong) > MAX_WRONG,
    }
    found = [row.reason, *bad, *(reason for reason, applies in faults.items() if applies)]
    right, wrong, order = (tuple(map(str, some)) for some in (right, wrong, dict.fromkeys(order)))
    question = Question(str(text), right, wrong, order, drawing)
    return Entry(row.number, row.cells, question, next(filter(None, found), None))


def _with_nothing_to_borrow(rows: list[Entry]) -> list[int]:
    """Find the questions that have no wrong answer, and could not borrow one from another."""
    questions = {index: row.question for index, row in enumerate(rows) if not row.reason}
    pool: set[str] = set()
    for question in questions.values():
        pool.update(map(str.casefold, question.right))
        if len(pool) > MAX_RIGHT:  # No question has all of these as its own.
            return []
    return [
        index
        for index, question in questions.items()
        if question.right and not question.wrong and pool <= set(map(str.casefold, question.right))
    ]
