"""The sets that a game can be given: the stock ones, and those that teachers have made."""

import re
from dataclasses import dataclass
from typing import Any, Final

from game.common import codes
from game.core.questions import Question
from game.desk.models import owner_of
from game.questions.languages import UNNAMED, Languages
from game.questions.models import QuestionSet, questions_of
from game.questions.stock import STOCK_SETS

_IN_LINK: Final = re.compile(r"/q/([a-z\d-]+)", re.IGNORECASE)


@dataclass(frozen=True)
class OfferedSet:
    """A stock set or a teacher's. Its questions are loaded only when they are asked for."""

    key: str  # A set's code or a stock set's name. Anybody who has it can read the answers.
    title: str
    size: int
    digest: str | None = None  # A stock set has none, because its deck may not be stored yet.
    languages: Languages = UNNAMED

    @property
    def is_stock(self) -> bool:
        return self.digest is None

    @property
    def questions(self) -> tuple[Question, ...]:
        return questions_of(self.digest) if self.digest else STOCK_SETS[self.key].questions()

    @property
    def has_drawings(self) -> bool:
        """A sheet and a workbook hold only text, so such a set cannot be changed in them."""
        return any(question.drawing for question in self.questions)

    def belongs_to(self, browser: str) -> bool:
        return QuestionSet.objects.filter(code=self.key, browser=owner_of(browser)).exists()

    def omissions(self) -> tuple[list[Any], list[str]]:
        """Return the set's `skipped` and `left_out`."""
        stored = QuestionSet.objects.filter(code=self.key).values_list("skipped", "left_out")
        return stored.first() or ([], [])


def find(text: str) -> OfferedSet | None:
    """The set that somebody means by a stock name, a code in any case, or a pasted link.

    Every use of a set begins here, so this is where its last use is noted.
    """
    text = text[: codes.LONGEST_TEXT].strip()
    link = _IN_LINK.search(text)
    key = link[1] if link else text
    if key.lower() in STOCK_SETS:
        return _stock(key.lower())
    found = QuestionSet.objects.summaries().filter(code__in=codes.possible_codes(key)).first()
    if found is None:
        return None
    found.note_use()
    return _stored(found)


def offered_to(browser: str) -> list[OfferedSet]:
    """The browser's own sets, and then the stock sets."""
    return [*made_by(browser), *map(_stock, STOCK_SETS)]


def made_by(browser: str) -> list[OfferedSet]:
    """The newest comes first."""
    own = (
        QuestionSet.objects.summaries().filter(browser=owner_of(browser)).order_by("-pk")
        if browser
        else []
    )
    return list(map(_stored, own))


def _stock(name: str) -> OfferedSet:
    found = STOCK_SETS[name]
    return OfferedSet(name, str(found.title), len(found.questions()), languages=found.languages)


def _stored(found: QuestionSet) -> OfferedSet:
    return OfferedSet(found.code, found.title, found.deck.size, found.deck_id, found.deck.languages)
