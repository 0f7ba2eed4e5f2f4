"""The layouts of columns that no header explains."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise, permutations, takewhile
from typing import Final

from game.questions.reading import options
from game.questions.reading.columns.sample import Sample
from game.questions.reading.furniture import MARKER
from game.questions.reading.keys import Scheme
from game.questions.reading.layouts import Layout
from game.questions.reading.results import MAX_WRONG, Assumption, Role, Table
from game.questions.reading.tables import is_bold, is_question, share

SEARCHED_COLUMNS: Final = 12

_LETTER: Final = re.compile("[a-hA-H]")
_WORD: Final = re.compile(r"\w")
_SIGNS: Final = {"=", "=>", "->", "→", ":", "-", "\N{EN DASH}", "\N{EM DASH}"}


def layouts(table: Table, columns: Sequence[int], has_header: bool = False) -> list[Layout]:
    """Give one layout for these columns if their cells leave no doubt, or else the likely ones."""
    sample = Sample(table.rows[has_header:])
    start, rest = _without_signs(sample, list(columns[:SEARCHED_COLUMNS]))
    layout = partial(Layout.of, table, has_header)
    if not rest:
        return [layout(question=start)]
    columns = [start[0], *rest]
    question = _question_column(sample, columns)
    asked = start if question == start[0] else [question]
    answer, *further = columns[columns.index(question) + 1 :] or columns[:-1]
    likely, is_sure = _with_options(sample, layout(question=asked, option=[answer, *further]))
    if is_sure:
        return likely

    usual = layout(question=start, answer=rest[:1], wrong=rest[1:])
    wrong = _wrong_columns(sample, question, answer, further)
    is_too_wide = share(sample.rows, lambda row: len(row.filled) > MAX_WRONG + 2) > 0.5
    # Under a header that we cannot read, a third column could be anything.
    if asked == start and wrong == further and not (further and (has_header or is_too_wide)):
        return [*likely, usual.assuming(Assumption.RIGHT_ANSWER_FIRST)]
    if wrong:
        first = layout(question=asked, answer=[answer], wrong=wrong[:MAX_WRONG])
        likely.append(first.assuming(Assumption.RIGHT_ANSWER_FIRST))
    if not further and sample.counts(answer):
        likely.append(layout(question=asked).assuming(Assumption.PROMPTS))
    sides = [question, answer, *(one for one in further if sample.variety(one) > 0.7)][:3]
    pairs = list(permutations(sides, 2))
    if question in columns[2:] and not sample.counts(columns[0]):  # It may only be an example.
        pairs.insert(1, (columns[0], columns[1]))
    likely += [layout(question=[one], answer=[other]) for one, other in pairs]
    return [*likely[:5], usual]


def _without_signs(sample: Sample, columns: list[int]) -> tuple[list[int], list[int]]:
    """Return the first column and the rest, without any that hold only a bullet or a sign.

    Under "3, x, 4, =, 12", the first three go together.
    """
    if columns[1:] and sample.share(columns[0], lambda cell: MARKER.fullmatch(f"{cell} ")) > 0.8:
        columns = columns[1:]
    for at in reversed(range(1, len(columns) - 1)):
        signs = {row.cell(columns[at]) for row in sample.rows}
        if len(signs) == 1 and signs <= _SIGNS and sample.share(columns[at + 1], _WORD.search):
            is_numbered = at % 2 == 0 and sample.counts(columns[0])
            return columns[is_numbered:at], columns[at + 1 :]
    return columns[:1], columns[1:]


def _wrong_columns(sample: Sample, question: int, answer: int, further: list[int]) -> list[int]:
    wrong = [column for column in further if sample.could_be_wrong(column, question, answer)]
    if not wrong or not sample.could_be_wrong(answer, question, wrong[0]):
        return []  # As in "perro, noun, dog".
    # In a quiz, a topic would come after the answers and not among them.
    is_quiz = sample.share(question, is_question) > 0.5
    return further if is_quiz and wrong[-1] == further[-1] else wrong


def _question_column(sample: Sample, columns: Sequence[int]) -> int:
    """It is the first, unless that only numbers or files the rows, or another plainly asks."""
    asking = next((one for one in columns if sample.share(one, is_question) > 0.5), None)
    if asking == columns[0] or (asking and sample.length(asking) > sample.length(columns[0]) + 1):
        return asking
    for column, following in pairwise(columns):
        repeats = sample.variety(column) < 0.7 * sample.variety(following)
        numbers = sample.counts(column) and not sample.is_numeric(following)
        if not (repeats or numbers or (sample.is_label(column) and sample.length(column) <= 2)):
            return column
    is_sentence = sample.counts(columns[0]) and sample.length(columns[-1]) > 3
    return columns[-1] if len(columns) == 2 and is_sentence else columns[-2]


def _with_options(sample: Sample, waiting: Layout) -> tuple[list[Layout], bool]:
    """The layouts in which the answers are options, and whether the first is beyond doubt."""
    columns = waiting.columns(Role.OPTION)
    rows = [[row.cell(column) for column in columns] for row in sample.rows]
    are_labelled = share(rows, options.unlabelled) > 0.5
    if not are_labelled and len(rows) > 1 and (keyed := list(_with_key(sample, waiting))):
        # Beside four options, a letter or a repeat cannot be one more wrong answer.
        is_number = sample.is_numeric(keyed[0].columns(Role.KEY)[0])
        return keyed[:2], len(columns) > MAX_WRONG + 1 and not is_number
    if are_labelled:
        return [options.tidied(waiting)], True
    marks = [options.unmarked(row)[1] for row in rows]
    if share(marks, bool) <= 0.2:
        return [], False
    # One whole column in bold is more likely to be a style than a key.
    is_same = len(marks) > 1 and all(one == marks[0] for one in marks)
    is_style = is_same and any(map(is_bold, rows[0]))
    marked = options.tidied(waiting).assuming(Assumption.MARKED)
    return [marked], share(marks, bool) > 0.5 and not is_style


def _with_key(sample: Sample, waiting: Layout) -> Iterator[Layout]:
    """A key comes after its options, or else directly after the question."""
    columns, question = waiting.columns(Role.OPTION), waiting.columns(Role.QUESTION)
    alike = takewhile(lambda one: sample.could_be_wrong(one, question[0], columns[1]), columns[1:])
    for at, key in enumerate(columns):
        choices = columns[:at] or list(alike)
        schemes = sample.key_schemes(key, choices)
        # Among a few numbers or letters, a "2" or a "B" is more likely to be one more answer.
        if Scheme.NUMBER in schemes:
            is_alike = sample.is_numeric(choices[0])
        else:
            is_alike = bool(schemes) and sample.share(choices[0], _LETTER.fullmatch) > 0.8
        if schemes and (len(columns) > MAX_WRONG + 1 or not is_alike):
            roles = {"question": question, "option": choices, "key": [key]}
            layout = Layout.of(waiting.table, waiting.has_header, **roles)
            yield options.tidied(layout).assuming(Assumption.KEY_COLUMN)
