"""The rows of the sheet, on which a teacher checks and edits her questions. It is plain Python.

A row has the shape that `static/js/questions/rows.js` describes.
"""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Any, Final

from game.core.questions import Question
from game.questions.options import order
from game.questions.reading import reasons
from game.questions.reading.results import Entry, Reading, Reason
from game.questions.reading.tables import clean

MAX_SHEET_BYTES: Final = 8 * 1024 * 1024  # It holds the longest 2,000 questions in any alphabet.
MAX_CELLS: Final = 300_000
SAMPLE_ROWS: Final = 4
BETWEEN_CELLS: Final = " | "

Json = dict[str, Any]


class BadSheetError(ValueError):
    """The request is not one that the sheet's script would send."""


def rows_of_reading(reading: Reading) -> list[Json]:
    """A row's id stays the same when the list is read again, so that her edits can follow it."""
    seen: Counter[int] = Counter()
    rows = []
    for entry in reading.rows:
        seen[entry.number] += 1  # One line may hold several cards.
        rows.append(_row(entry) | {"id": f"{entry.number}.{seen[entry.number]}"})
    return rows


def rows_of_set(questions: Sequence[Question], skipped: Sequence[Sequence[Any]]) -> list[Json]:
    """Put each row that could not be used back among the questions, about where it stood."""
    rows = [_row(Entry(0, (), question)) for question in questions]
    for number, reason, text, *understood in skipped:
        question = Question.from_json(understood[0]) if understood else Question("")
        entry = Entry(number, tuple(text.split(BETWEEN_CELLS)), question, Reason(reason))
        rows.insert(number - 1, _row(entry))
    return rows


def skipped_of(reading: Reading) -> list[list[Any]]:
    """Return the rows that could not be used, whole, as `QuestionSet.skipped` stores them."""
    return [
        [row.number, row.reason, _joined(row.cells), row.question[:4]]
        for row in reading.rows
        if row.reason
    ]


def columns_of(reading: Reading) -> list[Json]:
    sample = reading.table.rows[:SAMPLE_ROWS]
    return [
        {"role": role, "cells": [row.cell(column) for row in sample]}
        for column, role in enumerate(reading.roles)
    ]


def read_sheet(content: bytes) -> Reading:
    """Check the rows that the page sent. It raises `UnreadableError` if there are too many."""
    try:
        sent = json.loads(content)
        if sum(1 + len(row["options"]) for row in sent["rows"]) > MAX_CELLS:
            raise BadSheetError
        entries = [_entry(number, row) for number, row in enumerate(sent["rows"], 1)]
        left_out = tuple(map(clean, sent["leftOut"]))
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise BadSheetError from error
    # A row that the reader doubted, and that she has not touched, is not checked again.
    found = iter(reasons(entry.question for entry in entries if not entry.reason))
    rows = tuple(entry._replace(reason=entry.reason or next(found)) for entry in entries)
    return Reading(rows, left_out=left_out)


def _row(entry: Entry) -> Json:
    question = entry.question
    if not (question.text or question.right or question.wrong):
        # Nothing was understood, so no answer is ticked.
        text, *others = [cell for cell in entry.cells if cell] or [""]
        question = Question(text, wrong=tuple(others))
    return {
        "id": "",
        "text": question.text,
        "options": [
            {"text": option, "isRight": option in question.right}
            for option in order.arrange(question)
        ],
        "reason": entry.reason or "",
        "source": _joined(entry.cells) if entry.reason else "",
    }


def _entry(number: int, row: Json) -> Entry:
    text = clean(row["text"])
    options = [(clean(option["text"]), option["isRight"]) for option in row["options"]]
    written = tuple(dict.fromkeys(option for option, _ in options if option))
    ticked = {option for option, is_right in options if is_right}
    right = tuple(option for option in written if option in ticked)
    wrong = tuple(option for option in written if option not in ticked)
    reason = Reason(row["reason"]) if row["reason"] else None
    source = clean(row["source"])
    cells = (source,) if source else (text, *written)
    return Entry(number, cells, Question(text, right, wrong, written), reason)


def _joined(cells: Sequence[str]) -> str:
    return BETWEEN_CELLS.join(filter(None, cells))
