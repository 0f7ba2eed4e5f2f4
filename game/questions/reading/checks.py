"""Keeping the questions that can be played, and giving a reason for every other row."""

from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

from game.core.questions import Question
from game.names import fold
from game.questions.reading.results import (
    ANSWER_LENGTH,
    MAX_QUESTIONS,
    MAX_RIGHT,
    MAX_WRONG,
    QUESTION_LENGTH,
    Reading,
    Reason,
    Refusal,
    Skipped,
    UnreadableError,
)
from game.questions.reading.tables import BadCell, Row

SPARE_ROWS: Final = 3  # This many bare numbers at the end of a list are a template's spare rows.


class Draft(NamedTuple):
    """A row, and either the question in it or the reason why it has none."""

    row: Row
    result: Question | Reason


def check_questions(questions: Iterable[Question]) -> Reading:
    """Check questions that did not come from a file. They are numbered as rows, from 1."""
    return check(
        [
            Draft(Row(number, (question.text, *question.right, *question.wrong)), question)
            for number, question in enumerate(questions, 1)
        ]
    )


def check(drafts: Sequence[Draft]) -> Reading:
    # One row with an answer, usable or not, shows that this is not a list of prompts.
    has_answers = any(
        isinstance(result, Reason) or result.right or result.wrong for _, result in drafts
    )
    if has_answers:
        drafts = _without_spare_rows(drafts)
    results = [_checked(result, has_answers) for _, result in drafts]
    while stranded := _with_nothing_to_borrow(results):
        for index in stranded:
            results[index] = Reason.NOTHING_TO_BORROW
    questions = tuple(result for result in results if isinstance(result, Question))
    if len(questions) > MAX_QUESTIONS:
        raise UnreadableError(Refusal.TOO_MANY_QUESTIONS)
    skipped = tuple(
        Skipped(row.number, result, row.excerpt)
        for (row, _), result in zip(drafts, results, strict=True)
        if isinstance(result, Reason)
    )
    return Reading(questions, skipped)


def _without_spare_rows(drafts: Sequence[Draft]) -> Sequence[Draft]:
    end = len(drafts)
    while end and len(cells := drafts[end - 1].row.filled) == 1 and cells[0].isdigit():
        end -= 1
    return drafts[:end] if len(drafts) - end >= SPARE_ROWS else drafts


def _checked(result: Question | Reason, needs_answer: bool) -> Question | Reason:
    if isinstance(result, Reason):
        return result
    for cell in (result.text, *result.right, *result.wrong):
        if isinstance(cell, BadCell):
            return cell.reason
    # No two buttons may be identical. "si" and "sí" are different, and may be the whole point.
    right = tuple(dict.fromkeys(result.right))
    wrong = tuple(answer for answer in dict.fromkeys(result.wrong) if answer not in right)
    faults = {
        Reason.NO_QUESTION: not result.text,
        Reason.NO_RIGHT_ANSWER: wrong and not right,
        Reason.NO_ANSWER: needs_answer and not right,
        Reason.LONG_QUESTION: len(result.text) > QUESTION_LENGTH,
        Reason.LONG_ANSWER: any(len(answer) > ANSWER_LENGTH for answer in right + wrong),
        Reason.TOO_MANY_ANSWERS: len(right) > MAX_RIGHT or len(wrong) > MAX_WRONG,
    }
    reasons = [reason for reason, applies in faults.items() if applies]
    return reasons[0] if reasons else Question(result.text, right, wrong)


def _with_nothing_to_borrow(results: list[Question | Reason]) -> list[int]:
    """Find the questions that have no wrong answer, and could not borrow one from another."""
    questions = {index: one for index, one in enumerate(results) if isinstance(one, Question)}
    pool: set[str] = set()
    for question in questions.values():
        pool.update(map(fold, question.right))
        if len(pool) > MAX_RIGHT:  # No question has all of these as its own.
            return []
    return [
        index
        for index, question in questions.items()
        if question.right and not question.wrong and pool <= set(map(fold, question.right))
    ]
