"""How the stock sets are arranged: in topics, which belong to subjects."""

from collections.abc import Callable
from typing import Final, NamedTuple

from django.utils.functional import Promise
from django.utils.translation import get_language

from game.core.questions import Question
from game.questions.languages import UNNAMED, Languages

Text = str | Promise

# The ages that the teachers' page filters by.
AGE_GROUPS: Final = ((3, 5), (6, 7), (8, 11))


class StockSet(NamedTuple):
    key: str  # Links and classes keep it, so it never changes.
    title: Text
    questions: Callable[[], tuple[Question, ...]]
    label: Text = ""  # What tells it from the other sets of its topic.
    written_in: Languages | None = UNNAMED  # With None, it is made in the active language.

    @property
    def languages(self) -> Languages:
        return self.written_in or Languages(get_language(), get_language())


class Topic(NamedTuple):
    title: Text
    ages: tuple[int, int]
    cover: Question  # Only its text or its drawing is shown.
    sets: tuple[StockSet, ...]

    @property
    def keys(self) -> list[str]:
        return [one.key for one in self.sets]

    @property
    def age_groups(self) -> list[int]:
        youngest, oldest = self.ages
        return [low for low, high in AGE_GROUPS if low <= oldest and youngest <= high]


class Subject(NamedTuple):
    name: str
    title: Text
    topics: tuple[Topic, ...]

    @property
    def keys(self) -> list[str]:
        return [key for topic in self.topics for key in topic.keys]

    @property
    def ages(self) -> tuple[int, int]:
        ages = [age for topic in self.topics for age in topic.ages]
        return min(ages), max(ages)

    @property
    def age_groups(self) -> list[int]:
        return sorted({group for topic in self.topics for group in topic.age_groups})
