"""Homework: each pupil plays Robot, at any time, until they have enough right answers."""

from collections import Counter
from datetime import date, timedelta
from typing import Final, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from game.classes import memory, results
from game.classes.models import Classroom, Lesson, Place, Pupil, Table, players_in
from game.classes.services.changes import changing, locked
from game.classes.services.rounds import Plan
from game.classes.services.tables import add_homework_table, end_tables
from game.common.errors import RefusedError
from game.models import Holder, Player
from game.play.services import supervised

MOST_OPEN: Final = 5  # Setting another closes the oldest.
SECOND_TAP_WITHIN: Final = timedelta(seconds=10)


class Task(NamedTuple):
    """How far one pupil has got with one homework."""

    homework: Lesson
    correct: int

    @property
    def is_done(self) -> bool:
        return self.homework.is_done_with(self.correct)


def assign(*, classroom: Classroom, plan: Plan, goal: int, due: date | None, today: date) -> Lesson:
    with changing(classroom) as classroom:
        current = classroom.lessons.open_homework()
        recent = current.filter(created_at__gt=timezone.now() - SECOND_TAP_WITHIN)
        for same in recent.filter(goal=goal, due=due):
            if same.stored_setup == plan.setup.columns():
                return same
        homework = Lesson(classroom=classroom, title=plan.title, date=today, goal=goal, due=due)
        homework.setup = plan.setup
        homework.save()
        if surplus := list(current.values_list("pk", flat=True))[:-MOST_OPEN]:
            _close(current.filter(pk__in=surplus))
        return homework


def close(*, classroom: Classroom, lesson: int) -> None:
    with changing(classroom) as classroom:
        _close(classroom.lessons.open_homework().filter(pk=lesson))


def _close(homework: QuerySet[Lesson]) -> None:
    tables = Table.objects.filter(lesson__in=homework)
    end_tables(tables)
    supervised.release(Player.objects.filter(game__series__table__in=tables))
    homework.update(ended_at=timezone.now())


def has_homework(pupil: Pupil) -> bool:
    """Whether there is anything to show them, done or not."""
    return Lesson.objects.filter(classroom=pupil.classroom_id).open_homework().exists()


def tasks_of(pupil: Pupil) -> list[Task]:
    """Their open homework, oldest first."""
    current = list(Lesson.objects.filter(classroom=pupil.classroom_id).open_homework())
    correct: Counter[int] = Counter()
    for result in results.of(pupil.places.filter(table__lesson__in=current)):
        correct[result.lesson] += result.correct
    return [Task(homework, correct[homework.pk]) for homework in current]


def with_pupils_done(classroom: Classroom) -> list[tuple[Lesson, int]]:
    """Return the open homework, newest first, each with the number of pupils who have done it."""
    current = list(classroom.lessons.open_homework().reverse())
    correct: dict[int, Counter[int]] = {homework.pk: Counter() for homework in current}
    for result in results.of(Place.objects.filter(table__lesson__in=current)):
        correct[result.lesson][result.pupil] += result.correct
    return [(one, sum(map(one.is_done_with, correct[one.pk].values()))) for one in current]


def game_for(*, homework: Lesson, pupil: Pupil, browser: str) -> str:
    """Return the code of a pupil's game, making it if need be, and give this browser the seat."""
    tables = Table.objects.filter(lesson=homework, places__pupil=pupil).with_games()
    table, seats = tables.last(), Holder.objects.filter(browser=browser)
    if table and seats.filter(player__game__code=table.game).exists():
        return table.game
    setup = homework.setup if table else homework.setup.with_fresh_board()
    starts = {} if table else memory.starts(memory.decks_of([pupil.pk], setup), setup)
    with locked(homework.classroom) as classroom:
        is_open = classroom.lessons.open_homework().filter(pk=homework.pk).exists()
        if not (is_open and classroom.pupils.filter(pk=pupil.pk).exists()):
            raise RefusedError(_("That homework has been closed."))
        if table := tables.last():
            players = players_in(Place.objects.filter(table=table))
            supervised.hand_over(players.exclude(holders__browser=browser), browser)
        else:
            add_homework_table(homework, setup, pupil, browser, starts)
        return tables.reverse()[0].game
