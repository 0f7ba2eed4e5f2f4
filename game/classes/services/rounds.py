"""Dealing a round, which also begins a lesson if none is running."""

from collections import defaultdict
from datetime import date, timedelta
from random import SystemRandom
from typing import Final, NamedTuple

from django.conf import settings
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from game.classes import memory
from game.classes.grouping import form_tables
from game.classes.models import LESSON_TITLE_LENGTH, Classroom, Lesson, Pupil, Stage, Table
from game.classes.services.changes import changing
from game.classes.services.devices import pupils_to_deal
from game.classes.services.tables import add_tables, end_tables
from game.common.batches import patiently
from game.common.errors import RefusedError
from game.common.limits import PERIOD
from game.models import Player
from game.play import wording
from game.play.services import supervised
from game.play.setups import Setup

MOST_ROUNDS_A_MINUTE: Final = 10
# A teacher may just close her laptop. A round that is dealt so long after the last begins a lesson.
LESSON_LAPSES_AFTER: Final = timedelta(hours=4)
BETWEEN_TITLES: Final = " · "


class Plan(NamedTuple):
    """What a teacher chooses for a round."""

    setup: Setup
    size: int
    set_key: str = ""
    set_title: str = ""

    @classmethod
    def of(cls, classroom: Classroom) -> "Plan":
        return cls(classroom.setup, classroom.size, classroom.set_key, classroom.set_title)

    @property
    def title(self) -> str:
        return self.set_title or wording.describe(self.setup)

    def give_to(self, classroom: Classroom) -> None:
        classroom.setup, classroom.size, classroom.set_key, classroom.set_title = self


def choose(*, classroom: Classroom, plan: Plan) -> None:
    """The next round will have this plan."""
    with changing(classroom) as classroom:
        plan.give_to(classroom)


def deal(*, classroom: Classroom, plan: Plan, today: date, after: int | None = None) -> None:
    """Begin a round: end the current games, and seat every pupil who has a device at a new one.

    `after` is the round that the teacher's page showed. If another has been dealt since, this is a
    second tap on the same button, and does nothing.
    """
    if after not in {None, classroom.round}:
        return
    _check_pace(classroom)
    # These two are slow, so they come before the lock.
    plan = plan._replace(setup=plan.setup.with_fresh_board())
    present = list(classroom.pupils.exclude(browser="").values_list("pk", flat=True))
    starts = memory.starts(memory.decks_of(present, plan.setup), plan.setup)

    def under_the_lock() -> None:
        with changing(classroom) as current:
            if after in {None, current.round}:
                _check_pace(current)
                groups = form_tables(_by_device(current), plan.size, SystemRandom())
                _begin_round(current, plan, today)
                add_tables(current, groups, starts)

    patiently(under_the_lock)  # A whole school may press Start at the bell.


def finish_lesson(classroom: Classroom, *, goes_on: bool = False) -> None:
    """End the running lesson and its games, inside `changing`. Homework is not touched.

    If the class `goes_on` at once, its devices keep their last tables until the next lesson ends,
    so that their pages hear of the new round as usual.
    """
    end_tables(classroom.current_tables())
    latest = list(classroom.lessons.filter(goal=None).reverse()[:2])
    tables = Table.objects.filter(lesson__in=latest)
    if goes_on:
        tables = tables.exclude(round=classroom.round)
    supervised.release(Player.objects.filter(game__series__table__in=tables))
    classroom.lessons.running().update(ended_at=timezone.now())


def _by_device(classroom: Classroom) -> list[list[Pupil]]:
    devices: dict[str, list[Pupil]] = defaultdict(list)
    for pupil in pupils_to_deal(classroom):
        devices[pupil.browser].append(pupil)
    if not devices:
        raise RefusedError(_("Nobody has joined yet."))
    return list(devices.values())


def _begin_round(classroom: Classroom, plan: Plan, today: date) -> None:
    if _has_lapsed(classroom):
        finish_lesson(classroom, goes_on=True)
    end_tables(classroom.current_tables())
    lesson = classroom.lessons.running().first() or Lesson(classroom=classroom, date=today)
    lesson.title = _with_title(lesson.title, plan.title)
    lesson.setup = plan.setup
    lesson.save()
    plan.give_to(classroom)
    classroom.stage, classroom.round = Stage.PLAYING, classroom.round + 1


def _with_title(titles: str, title: str) -> str:
    """Add a title that a lesson lacks. A title may itself hold the separator, so none is split."""
    if f"{BETWEEN_TITLES}{title}{BETWEEN_TITLES}" in f"{BETWEEN_TITLES}{titles}{BETWEEN_TITLES}":
        return titles
    return BETWEEN_TITLES.join(filter(None, [titles, title]))[:LESSON_TITLE_LENGTH]


def _has_lapsed(classroom: Classroom) -> bool:
    """The next morning's first children may already have moved, so only the round's age counts."""
    dealt_long_ago = Q(created_at__lt=timezone.now() - LESSON_LAPSES_AFTER)
    return classroom.current_tables().filter(dealt_long_ago).exists()


def _check_pace(classroom: Classroom) -> None:
    """A lesson's first round is never refused. The host's limit on new games turns this off too."""
    if classroom.stage != Stage.PLAYING or not settings.SNAKES_GAMES_PER_MINUTE:
        return
    earlier = classroom.round - MOST_ROUNDS_A_MINUTE + 1
    recent = classroom.tables.filter(round=earlier, created_at__gt=timezone.now() - PERIOD)
    if earlier > 0 and recent.exists():
        raise RefusedError(_("That's a lot of new rounds! Wait a minute, then try again."), PERIOD)
