"""Judging a column by its cells."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from itertools import islice, pairwise
from statistics import mean
from typing import Final

from game.questions.reading import keys, words
from game.questions.reading.keys import Scheme
from game.questions.reading.results import Row
from game.questions.reading.tables import SAMPLED_ROWS, share

_NUMBER: Final = re.compile(r"\W*\d[\W\d]*")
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
        if self._inflects(column, question):
            return False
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

    def _inflects(self, column: int, question: int) -> bool:
        """Whether it holds another form of each word, as "gone" is of "go" or "to go"."""

        def begins_alike(row: Row) -> bool:
            word, form = row.cell(question).lower().removeprefix("to "), row.cell(column).lower()
            return word.isalpha() and word[0] == form[:1]

        return len(self.rows) > 1 and share(self.rows, begins_alike) > 0.7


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
