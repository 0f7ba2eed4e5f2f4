"""What a class has done, in one lesson or in all of them, as a whole or for one pupil."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property
from heapq import nlargest
from itertools import repeat
from operator import attrgetter, itemgetter
from random import Random
from typing import Final

from django.db.models import Sum

from game.classes import results
from game.classes.models import Classroom, Lesson, Place, Pupil
from game.common.names import by_name
from game.common.percentages import percent
from game.core.questions import Question
from game.models import Status
from game.questions.options import MOST_OPTIONS, Quiz

MOST_MISSED: Final = 20  # How many go on the projector, and into a new set.
NEEDS_HELP_BELOW: Final = 70  # Percent.


@dataclass(eq=False, slots=True)
class Tally:
    asked: int = 0
    correct: int = 0

    @property
    def misses(self) -> int:
        return self.asked - self.correct

    @property
    def percent(self) -> int | None:
        return percent(self.correct, self.asked) if self.asked else None

    def add(self, other: "Tally | results.Counted") -> None:
        self.asked += other.asked
        self.correct += other.correct


@dataclass(eq=False, kw_only=True, slots=True)
class QuestionResult(Tally):
    question: Question
    deck: str
    first_move: int = sys.maxsize
    given: list[str | None] = field(default_factory=list)  # Wrongly. A spoken answer is None.

    @property
    def wrong(self) -> Counter[str]:
        return Counter(filter(None, self.given))

    @property
    def commonest_wrong(self) -> tuple[str, int] | None:
        return next(iter(self.wrong.most_common(1)), None)


@dataclass(frozen=True)
class Miss:
    question: Question
    given: list[str]  # Each wrong answer, once. A spoken one is not known.
    is_mended: bool  # Whether their latest answer to it, on any day, was right.


@dataclass(eq=False, kw_only=True)
class PupilResult(Tally):
    """`asked` and `correct` include the prompts of talking games, which are never wrong."""

    pupil: Pupil
    throws: int = 0
    games: int = 0  # Only those that were finished.
    wins: int = 0
    marked: Tally = field(default_factory=Tally)  # Without the prompts.
    lessons: dict[int, Tally] = field(default_factory=lambda: defaultdict(Tally))  # Likewise.
    # The wrong answers that they gave to each question, in the order of their first mistakes.
    missed: dict[QuestionResult, list[str | None]] = field(default_factory=dict)
    mended: set[QuestionResult] = field(default_factory=set)

    @property
    def still_missed(self) -> int:
        return len(self.missed) - len(self.mended)

    def worst(self, limit: int) -> list[Miss]:
        """Their misses, of which the mended ones come last."""
        still = self.misses_of(limit, mended=False)
        return still + self.misses_of(limit - len(still), mended=True)

    def misses_of(self, limit: int, *, mended: bool) -> list[Miss]:
        """The most frequent come first, and among equals the newest."""
        missed = self.missed
        rows = (row for row in reversed(missed) if (row in self.mended) == mended)
        return [
            Miss(row.question, list(dict.fromkeys(filter(None, missed[row]))), mended)
            for row in nlargest(limit, rows, lambda row: len(missed[row]))
        ]


class Report:
    def __init__(
        self, classroom: Classroom, lesson: Lesson | None = None, pupil: Pupil | None = None
    ) -> None:
        self.classroom, self.lesson = classroom, lesson
        rows = {
            one.pk: PupilResult(pupil=one) for one in ([pupil] if pupil else classroom.pupils.all())
        }
        self.pupils = by_name(rows.values(), lambda row: row.pupil.name)
        places = Place.objects.filter(pupil__in=rows)
        if lesson:  # Starting from its tables, the query never visits the rest of the year.
            places = Place.objects.filter(table__lesson=lesson)
        counted = [one for one in results.of(places) if one.pupil in rows]
        self._decks = results.decks({(lesson or classroom).deck_id, *(one.deck for one in counted)})
        for one in counted:
            self._add_to(rows[one.pupil], one)
        self.questions = self._count_questions(counted, rows)

    @property
    def has_questions(self) -> bool:
        return bool(self._decks)

    @cached_property
    def is_marked(self) -> bool:
        """Whether answers can be wrong, which in a talking game they cannot."""
        return any(deck[0].right for deck in self._decks.values())

    @cached_property
    def total(self) -> Tally:
        return _sum(self.pupils)

    @cached_property
    def marked(self) -> Tally:
        return _sum(row.marked for row in self.pupils)

    @property
    def games_finished(self) -> int:
        games = (self.lesson or self.classroom).games()
        return games.filter(status=Status.FINISHED).count()

    @property
    def needing_help(self) -> list[PupilResult]:
        """The weakest first."""
        marks = {row: row.marked.percent or 0 for row in self.pupils if row.marked.asked}
        return sorted(
            (row for row in marks if marks[row] < NEEDS_HELP_BELOW), key=marks.__getitem__
        )

    @cached_property
    def most_missed(self) -> list[QuestionResult]:
        return [result for result in self.questions[:MOST_MISSED] if result.misses]

    def questions_to_practise(self) -> list[Question]:
        """Return the most missed questions, ready to be a set of their own.

        One that borrowed its wrong answers might find none in a small set. It keeps those that
        fooled the class, and borrows the rest now. A typed answer is never an option.
        """
        quizzes = {deck: Quiz(self._decks[deck]) for deck in {row.deck for row in self.most_missed}}
        chance, questions = Random(0), []  # noqa: S311
        for result in self.most_missed:
            question, deck = result.question, self._decks[result.deck]
            if question.is_dictated:
                questions.append(Question(question.text))  # A line of a spelling list again.
                continue
            options = quizzes[result.deck].card(deck.index(question), chance).options
            borrowed = [option for option in options if option not in question.right]
            answers = {answer for one in deck for answer in one.right}
            fooling = [given for given, _ in result.wrong.most_common() if given in answers]
            wrong = (*dict.fromkeys([*fooling, *borrowed]),)
            questions.append(question._replace(wrong=question.wrong or wrong[: MOST_OPTIONS - 1]))
        return questions

    def look_for_mending_in_later_lessons(self) -> None:
        by_key = {row.question.identity: row for row in self.questions if row.misses}
        wanted = {row.pupil.pk: row.missed for row in self.pupils if row.missed}
        if not wanted:
            return
        first = min(row.first_move for row in by_key.values())
        latest = results.latest_answers(wanted, lambda one: by_key.get(one.identity), after=first)
        for row in self.pupils:
            row.mended = {one for one, is_right in latest.get(row.pupil.pk, {}).items() if is_right}

    def _add_to(self, row: PupilResult, one: results.Counted) -> None:
        row.add(one)
        row.throws += one.throws
        row.games += one.games
        row.wins += one.wins
        if one.asked and self._decks[one.deck][0].right:
            row.marked.add(one)
            row.lessons[one.lesson].add(one)

    def _count_questions(
        self, counted: Sequence[results.Counted], pupils: dict[int, PupilResult]
    ) -> list[QuestionResult]:
        known: dict[object, QuestionResult] = {}
        rows_of = {
            digest: [
                known.setdefault(one.identity, QuestionResult(question=one, deck=digest))
                for one in deck
            ]
            for digest, deck in self._decks.items()
        }
        last_right: dict[int, dict[QuestionResult, int]] = defaultdict(dict)
        rights: list[QuestionResult] = []
        mistakes: list[tuple[int, QuestionResult, str | None, PupilResult]] = []
        for one in filter(attrgetter("asked"), counted):
            row_of, latest = rows_of[one.deck].__getitem__, last_right[one.pupil]
            moves, indexes = one.right
            rights += (rows := list(map(row_of, indexes)))
            for move, row in zip(moves, rows, strict=True):
                if move < row.first_move:  # Over a year, `min` and `max` here would be felt.
                    row.first_move = move
                if move > latest.get(row, 0):
                    latest[row] = move
            moves, indexes, given = one.wrong
            mistakes += zip(moves, map(row_of, indexes), given, repeat(pupils[one.pupil]))
        last_wrong: dict[PupilResult, dict[QuestionResult, int]] = defaultdict(dict)
        for move, row, answer, own in sorted(mistakes, key=itemgetter(0)):
            if move < row.first_move:
                row.first_move = move
            row.given.append(answer)
            own.missed.setdefault(row, []).append(answer)
            last_wrong[own][row] = move
        for own, wrong in last_wrong.items():
            latest = last_right[own.pupil.pk]
            own.mended = {row for row, move in wrong.items() if latest.get(row, 0) > move}
        correct = Counter(rights)
        for row in known.values():
            row.correct, row.asked = correct[row], correct[row] + len(row.given)
        # Of two questions that were missed equally often, the one that was asked less is harder.
        asked = (row for row in known.values() if row.asked)
        return sorted(asked, key=lambda row: (-row.misses, row.asked, row.first_move))


def _sum(tallies: Iterable[Tally]) -> Tally:
    total = Tally()
    for tally in tallies:
        total.add(tally)
    return total


def lesson_tallies(classroom: Classroom) -> dict[int, Tally]:
    """Return every lesson's answers, by its id, without reading the stored ones one by one."""
    fresh, stored = results.fresh_and_stored(Place.objects.filter(table__classroom=classroom))
    tallies: dict[int, Tally] = defaultdict(Tally)
    sums = stored.values_list("place__table__lesson").annotate(Sum("asked"), Sum("correct"))
    for lesson, asked, correct in sums:
        tallies[lesson] = Tally(asked, correct)
    for one in fresh:
        tallies[one.lesson].add(one)
    return tallies


def by_week(rows: Iterable[PupilResult], lessons: Iterable[Lesson]) -> dict[date, Tally]:
    """Return these pupils' marked answers by the Monday of each week in which the class worked."""
    mondays = {one.pk: one.date - timedelta(one.date.weekday()) for one in lessons}
    weeks = {monday: Tally() for monday in sorted(set(mondays.values()))}
    for row in rows:
        for lesson, tally in row.lessons.items():
            if lesson in mondays:  # Otherwise it began between two queries.
                weeks[mondays[lesson]].add(tally)
    return weeks
