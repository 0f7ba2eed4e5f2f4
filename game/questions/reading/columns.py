"""Telling what columns hold from their cells, when no header says so."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, pairwise, permutations, takewhile
from statistics import mean
from typing import Final

from game.questions.reading import keys, options, words
from game.questions.reading.furniture import MARKER
from game.questions.reading.keys import Scheme
from game.questions.reading.layouts import Layout
from game.questions.reading.results import MAX_WRONG, Assumption, Role, Row, Table
from game.questions.reading.tables import SAMPLED_ROWS, is_bold, is_question, share

SEARCHED_COLUMNS: Final = 12

_NUMBER: Final = re.compile(r"[^\w]*\d[\W\d]*")
_LETTER: Final = re.compile("[a-hA-H]")
_WORD: Final = re.compile(r"\w")
_SIGN: Final = re.compile(r"=>?|->|→|[-:\u2013\u2014]")
_NOT_AN_ANSWER: Final = re.compile(
    r"\w::\w|^https?://|\.(?:png|jpe?g|gif|mp3)$|^/.+/$|^\(?[a-z]{1,3}\.\)?$"
)


class Sample:
    """The first rows of a table that have more than a title, by which its columns are judged."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self.rows = list(islice((row for row in rows if len(row.filled) > 1), SAMPLED_ROWS))

    def cells(self, column: int) -> list[str]:
        return [cell for row in self.rows if (cell := row.cell(column))]

    def share(self, column: int, test: Callable[[str], object]) -> float:
        return share(self.cells(column), test)

    def length(self, column: int) -> float:
        return mean([len(cell.split()) for cell in self.cells(column)] or [0])

    def is_numeric(self, column: int) -> bool:
        return self.share(column, _NUMBER.fullmatch) > 0.8

    def variety(self, column: int) -> float:
        cells = self.cells(column)
        return len(set(cells)) / max(len(cells), 1)

    def is_label(self, column: int) -> bool:
        """Whether it files the rows under units or parts of speech, or points to their pictures."""

        def is_tag(cell: str) -> bool:
            is_known = cell.count(" ") < 2 and words.first_senses(cell) & {"tag", "heading"}
            return bool(is_known or _NOT_AN_ANSWER.search(cell))

        return self.share(column, is_tag) > 0.6

    def counts(self, column: int) -> bool:
        """Whether it numbers the rows or their units, as 1, 2, 3 or as Q1, Q2, Q3."""
        found = [re.fullmatch(r"\w?\W?(\d{1,4})", cell) for cell in self.cells(column)]
        numbers = [int(match[1]) for match in found if match]
        steps = [after - before for before, after in pairwise(numbers)]
        return all(found) and share(steps, lambda step: step in {0, 1}) > 0.6

    def key_schemes(self, key: int, choices: Sequence[int], enough: float = 0.8) -> set[Scheme]:
        """How this column names one of those, or nothing if it is not their key."""
        from_zero = "0" in self.cells(key)
        found = [
            keys.meanings(row.cell(key), [row.cell(column) for column in choices], from_zero)
            for row in self.rows
            if row.cell(key)
        ]
        is_key = len(choices) > 1 and share(found, bool) > enough
        return {scheme for one in found for scheme in one} if is_key else set()

    def could_be_wrong(self, column: int, question: int, answer: int) -> bool:
        """A wrong answer is the same sort of thing as the right one, and differs by row."""
        cells, answers = self.cells(column), self.cells(answer)
        if len(cells) < 2 or share(cells, set(answers).__contains__) > 0.3:
            return True
        if self.is_label(column) and not self.is_label(answer):
            return False
        are_sums = self.share(question, lambda cell: any(map(str.isdigit, cell))) == 1
        are_numbers = self.is_numeric(column) and self.is_numeric(answer)
        if are_numbers or (are_sums and len(set(cells)) == 1):
            return True
        rows = [row for row in self.rows if row.cell(column)]
        unlike = share(rows, lambda row: _is_unlike(*map(row.cell, (column, question, answer))))
        return unlike < 0.6 and (are_sums or self.variety(column) >= 0.7 * self.variety(answer))


def _is_unlike(cell: str, question: str, answer: str) -> bool:
    """Whether it is not like the answer: a number beside a word, or an example of either side."""

    def sort(text: str) -> tuple[bool, bool, bool]:
        is_latin = all("LATIN" in unicodedata.name(one, "") for one in text[:9] if one.isalpha())
        return bool(_NUMBER.fullmatch(text)), is_latin, " " in text and text[-1] in ".!?"

    short, long = sorted(len(text.split()) for text in (cell, answer))
    is_example = cell.count(" ") > 1 and any(
        side[1:] and side.lower() in cell.lower() for side in (question, answer)
    )
    return is_example or sort(cell) != sort(answer) or long > 2 * short + 1


def layouts(table: Table, columns: Sequence[int], has_header: bool = False) -> list[Layout]:
    """Give one layout for these columns if their cells leave no doubt, or else the likely ones."""
    sample = Sample(table.rows[has_header:])
    asked, *rest = _without_signs(sample, columns[:SEARCHED_COLUMNS])

    def layout(**roles: Sequence[int]) -> Layout:
        return Layout.of(table, has_header, **{"question": asked, **roles})

    columns = [asked[0], *(column for (column,) in rest)]
    if len(columns) == 1:
        return [layout()]
    usual = layout(answer=columns[1:2], wrong=columns[2:])
    question = _question_column(sample, columns)
    others = columns[columns.index(question) + 1 :] or columns[:-1]
    if question != columns[0]:
        asked = [question]
    answer, *further = others

    likely, is_sure = _with_options(sample, layout(option=others))
    if is_sure:
        return likely
    wrong = [column for column in further if sample.could_be_wrong(column, question, answer)]
    if further and wrong[-1:] == further[-1:] and sample.share(question, is_question) > 0.5:
        wrong = further  # A topic would come after the answers, and not among them.
    if wrong and not sample.could_be_wrong(answer, question, wrong[0]):
        wrong = []  # As in "perro, noun, dog".
    # Under a header that we cannot read, a third column could be anything.
    is_usual = question == columns[0] and wrong == further and not (has_header and further)
    if is_usual and share(sample.rows, lambda row: len(row.filled) > MAX_WRONG + 2) <= 0.5:
        usual = usual.assuming(Assumption.RIGHT_ANSWER_FIRST)
        return [*likely, usual]
    if wrong:
        first = layout(answer=[answer], wrong=wrong[:MAX_WRONG])
        likely.append(first.assuming(Assumption.RIGHT_ANSWER_FIRST))
    if len(columns) == 2 and sample.counts(columns[0]):
        likely.append(layout().assuming(Assumption.PROMPTS))
    sides = [question, answer, *(one for one in further if sample.variety(one) > 0.7)][:3]
    pairs = list(permutations(sides, 2))
    if question in columns[2:] and not sample.counts(columns[0]):  # It may only be an example.
        pairs.insert(1, (columns[0], columns[1]))
    likely += [layout(question=[one], answer=[other]) for one, other in pairs]
    return [*likely[:5], usual]


def _without_signs(sample: Sample, columns: Sequence[int]) -> list[list[int]]:
    """Drop a column of bullets, and one of signs as in "3, x, 4, =, 12". All before it asks."""
    if (
        len(columns) > 1
        and sample.share(columns[0], lambda cell: MARKER.fullmatch(f"{cell} ")) > 0.8
    ):
        columns = columns[1:]
    for at, column in enumerate(columns[1:-1], 1):
        is_sign = len(set(sample.cells(column))) == 1 and sample.share(column, _SIGN.fullmatch)
        is_full = len(sample.cells(column)) == len(sample.rows)
        is_last = not any(sample.share(one, "=".__eq__) == 1 for one in columns[at + 1 :])
        if (
            is_sign
            and is_full
            and is_last
            and sample.share(columns[at + 1], re.compile(r"\w").search)
        ):
            start = int(at % 2 == 0 and sample.counts(columns[0]))
            return [list(columns[start:at]), *([one] for one in columns[at + 1 :])]
    return [[column] for column in columns]


def _question_column(sample: Sample, columns: Sequence[int]) -> int:
    """It is the first, unless that only numbers or files the rows, or another plainly asks."""
    asking = [column for column in columns if sample.share(column, is_question) > 0.5]
    if asking and (
        asking[0] == columns[0] or sample.length(asking[0]) > sample.length(columns[0]) + 1
    ):
        return asking[0]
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
    is_style = (
        len(marks) > 1 and all(one == marks[0] for one in marks) and any(map(is_bold, rows[0]))
    )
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
        sort = _NUMBER.fullmatch if Scheme.NUMBER in schemes else _LETTER.fullmatch
        if schemes and (len(columns) > MAX_WRONG + 1 or sample.share(choices[0], sort) < 0.8):
            roles = {"question": question, "option": choices, "key": [key]}
            layout = Layout.of(waiting.table, waiting.has_header, **roles)
            yield options.tidied(layout).assuming(Assumption.KEY_COLUMN)
