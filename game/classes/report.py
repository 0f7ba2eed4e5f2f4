"""What each pupil has done, counted from the moves of every game that the class has played."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Final, NamedTuple

from django.db.models import Count

from game.classes.models import Classroom, Place, Pupil
from game.common.names import by_name
from game.common.percentages import percent
from game.core.questions import Question
from game.models import Move, Player, Status
from game.questions.models import questions_of
from game.questions.options import MOST_OPTIONS, Quiz

MOST_MISSED: Final = 20  # How many go on the projector, and into a new set.


class Answer(NamedTuple):
    """In a talking game nothing is `given`, and every answer is correct."""

    pupil: Pupil
    round: int
    question: Question
    given: str | None
    is_correct: bool


@dataclass
class Tally:
    asked: int = 0
    correct: int = 0

    @property
    def misses(self) -> int:
        return self.asked - self.correct

    @property
    def percent(self) -> int | None:
        return percent(self.correct, self.asked) if self.asked else None


@dataclass(kw_only=True)
class PupilResult(Tally):
    pupil: Pupil
    throws: int = 0
    games: int = 0  # Only those that were finished.
    wins: int = 0
    # The wrong answers that they gave to each question, in the order of their first mistakes.
    missed: dict[Question, list[str]] = field(default_factory=dict)


@dataclass(kw_only=True)
class QuestionResult(Tally):
    question: Question
    wrong: Counter[str] = field(default_factory=Counter)

    @property
    def commonest_wrong(self) -> tuple[str, int] | None:
        return next(iter(self.wrong.most_common(1)), None)


class Report:
    """Robot's moves count for nobody, whether it made them for itself or for a pupil."""

    def __init__(self, classroom: Classroom) -> None:
        self.classroom = classroom
        self._deck = questions_of(classroom.deck_id) if classroom.deck_id else ()
        results = {pupil.pk: PupilResult(pupil=pupil) for pupil in classroom.pupils.all()}
        self.pupils = by_name(results.values(), lambda result: result.pupil.name)
        self._sitting = self._count_games(results)
        self.answers = list(self._count_answers()) if self._deck else []
        self.questions = self._count_questions()
        self._count_throws()

    @property
    def has_questions(self) -> bool:
        return bool(self._deck)

    @property
    def is_marked(self) -> bool:
        """Whether answers can be wrong, which in a talking game they cannot."""
        return any(question.right for question in self._deck)

    @property
    def total(self) -> Tally:
        return Tally(len(self.answers), sum(answer.is_correct for answer in self.answers))

    @property
    def games_finished(self) -> int:
        return self.classroom.games().filter(status=Status.FINISHED).count()

    @property
    def most_missed(self) -> list[QuestionResult]:
        return [result for result in self.questions[:MOST_MISSED] if result.misses]

    def questions_to_practise(self) -> list[Question]:
        """Return the most missed questions, ready to be a set of their own.

        One that borrowed its wrong answers might find none in a small set. It keeps those that
        fooled the class, and borrows the rest now.
        """
        quiz, chance, questions = Quiz(self._deck), Random(0), []  # noqa: S311
        for result in self.most_missed:
            question = result.question
            options = quiz.card(self._deck.index(question), chance).options
            borrowed = [option for option in options if option not in question.right]
            wrong = dict.fromkeys([*(given for given, _ in result.wrong.most_common()), *borrowed])
            questions.append(
                question._replace(wrong=question.wrong or (*wrong,)[: MOST_OPTIONS - 1])
            )
        return questions

    def _count_games(
        self, results: dict[int, PupilResult]
    ) -> dict[tuple[int, int], tuple[PupilResult, int]]:
        """Return, for each game and seat, whose it is and in which round."""
        places = Place.objects.filter(pupil__in=results)
        rows = places.values_list("table__series", "label", "pupil", "table__round")
        labels = {(series, label): (results[pk], round_) for series, label, pk, round_ in rows}
        players = Player.objects.filter(game__in=self.classroom.games()).order_by()
        columns = ("game", "seat", "game__series", "label", "game__status", "game__winner")
        sitting = {}
        for game, seat, series, label, status, winner in players.values_list(*columns):
            if (series, label) in labels:
                result, _ = sitting[game, seat] = labels[series, label]
                result.games += status == Status.FINISHED
                result.wins += winner == seat
        return sitting

    def _count_throws(self) -> None:
        moves = Move.objects.filter(game__in=self.classroom.games(), by_stand_in=False).order_by()
        for game, seat, throws in moves.values_list("game", "seat").annotate(Count("pk")):
            if (game, seat) in self._sitting:
                self._sitting[game, seat][0].throws += throws

    def _count_answers(self) -> Iterator[Answer]:
        moves = Move.objects.filter(game__in=self.classroom.games(), by_stand_in=False)
        for game, seat, decision in moves.order_by("pk").values_list("game", "seat", "decision"):
            if not decision or (game, seat) not in self._sitting:
                continue
            result, round_ = self._sitting[game, seat]
            question, given = self._deck[decision["question"]], decision["given"]
            result.asked += 1
            if decision["correct"]:
                result.correct += 1
            else:
                result.missed.setdefault(question, []).append(given)
            yield Answer(result.pupil, round_, question, given, decision["correct"])

    def _count_questions(self) -> list[QuestionResult]:
        results: dict[Question, QuestionResult] = {}
        for answer in self.answers:
            if answer.question not in results:
                results[answer.question] = QuestionResult(question=answer.question)
            result = results[answer.question]
            result.asked += 1
            result.correct += answer.is_correct
            if answer.given is not None and not answer.is_correct:
                result.wrong[answer.given] += 1
        # Of two questions that were missed equally often, the one that was asked less is harder.
        return sorted(results.values(), key=lambda result: (-result.misses, result.asked))
