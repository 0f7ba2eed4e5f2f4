"""The sets that a game can be given: the stock ones, and those that teachers have made."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Final

from django.utils.translation import gettext, gettext_noop

from game.common import codes
from game.core.questions import Question
from game.desk.models import owner_of
from game.questions import stock
from game.questions.languages import UNNAMED, Languages
from game.questions.models import QuestionSet, questions_of

STOCK_SETS: Final[dict[str, tuple[str, Callable[[], tuple[Question, ...]]]]] = {
    "add-10": (gettext_noop("Adding up to 10"), partial(stock.additions, 2, 10)),
    "add-20": (gettext_noop("Adding up to 20"), partial(stock.additions, 11, 20)),
    "subtract-20": (gettext_noop("Subtracting within 20"), partial(stock.subtractions, 20)),
    "times": (gettext_noop("Times tables"), partial(stock.times_tables, 10)),
}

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
        return questions_of(self.digest) if self.digest else STOCK_SETS[self.key][1]()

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
    """The browser's own sets, newest first, and then the stock sets."""
    own = (
        QuestionSet.objects.summaries().filter(browser=owner_of(browser)).order_by("-pk")
        if browser
        else []
    )
    return [*map(_stored, own), *map(_stock, STOCK_SETS)]


def _stock(name: str) -> OfferedSet:
    title, questions = STOCK_SETS[name]
    return OfferedSet(name, gettext(title), len(questions()))


def _stored(found: QuestionSet) -> OfferedSet:
    return OfferedSet(found.code, found.title, found.deck.size, found.deck_id, found.deck.languages)
