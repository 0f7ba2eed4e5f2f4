"""Gives a class a year of lessons: `python -m benchmarks.seed_year CODE LESSONS`.

It runs apart from the benchmark, as `benchmarks.seed` does.
"""

import json
import os
import sys
from datetime import timedelta
from random import Random
from typing import Any

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "snakes_site.settings"
django.setup()

from django.db import connection, transaction  # noqa: E402
from django.utils import timezone  # noqa: E402

from game.classes.models import Classroom, Lesson, Place, Pupil, Table  # noqa: E402
from game.classes.services import counting  # noqa: E402
from game.core.board import KATA_BOARD  # noqa: E402
from game.core.questions import Question  # noqa: E402
from game.kinds.questions.kind import Questions  # noqa: E402
from game.models import Game, Hold  # noqa: E402
from game.play.services.creating import NewGame, create_games, person  # noqa: E402
from game.play.setups import Setup  # noqa: E402

ROUNDS, MOVES, SET_SIZE = 4, 34, 40  # With 30 pupils, a lesson has 2,040 answers.
LESSONS_WITH_A_SET = 2
RULES = Questions.rules(2, 2, "reach", KATA_BOARD)
INSERT = (
    "INSERT INTO game_move (game_id, number, seat, die1, die2, square, created_at, decision)"
    " VALUES (%s, %s, %s, %s, %s, %s, %s, %s)"
)
chance = Random(0)


def a_set(unit: int) -> Questions:
    sums = ((unit + 2, n + 2) for n in range(SET_SIZE))
    return Questions.of(
        [Question(f"{a} x {b}", (str(a * b),), (str(a * b + a), str(a * b - 1))) for a, b in sums]
    )


def moves(game: Game, kind: Questions, skills: list[float], at: Any) -> list[tuple[Any, ...]]:
    """Nobody wins, so that every game has all its moves."""
    state, rows = RULES.start, list[tuple[Any, ...]]()
    while len(rows) < MOVES:
        is_right = chance.random() < skills[state.turn - 1]
        dice = (chance.randint(1, 3), chance.randint(1, 3))[: 1 + is_right]
        following, throw = RULES.advance(state, dice)
        if not following.winner:
            index = chance.randrange(SET_SIZE)
            text, right, wrong, *_ = kind.quiz.questions[index]
            given = right[0] if is_right else chance.choice(wrong)
            asked = {"text": text, "given": given, "right": right, "correct": is_right}
            thrown = (throw.seat, *(*dice, None)[:2], throw.square)
            rows.append(
                (game.pk, len(rows) + 1, *thrown, at, json.dumps({"question": index} | asked))
            )
            state = following
    return rows


@transaction.atomic
def add_lesson(classroom: Classroom, pupils: list[Pupil], number: int, lessons: int) -> None:
    kind, unit = a_set(number // LESSONS_WITH_A_SET), number // LESSONS_WITH_A_SET + 2
    at = timezone.now() - timedelta(days=2.6 * (lessons - number))
    lesson = Lesson(classroom=classroom, title=f"Times {unit}", date=at.date(), ended_at=at)
    lesson.setup = setup = Setup(RULES, kind=kind)
    lesson.save()
    pairs = list(zip(pupils[::2], pupils[1::2], strict=True)) * ROUNDS
    games = [
        NewGame(
            Game(), setup, [person(seat, (), name=one.name) for seat, one in enumerate(pair, 1)]
        )
        for pair in pairs
    ]
    create_games(games, is_supervised=True, hold=Hold.ENDED)
    common = {
        "classroom": classroom,
        "lesson": lesson,
        "round": classroom.round + 1,
        "ended_at": at,
    }
    tables = Table.objects.bulk_create(
        Table(number=n, series=game.row.series, **common) for n, game in enumerate(games, 1)
    )
    Place.objects.bulk_create(
        Place(table=table, label=label, pupil=pupil)
        for table, pair in zip(tables, pairs, strict=True)
        for label, pupil in enumerate(pair, 1)
    )
    stored_at, gain = connection.ops.adapt_datetimefield_value(at), 0.15 * number / lessons
    with connection.cursor() as cursor:
        for game, pair in zip(games, pairs, strict=True):
            skills = [0.75 - 0.3 * (pupils.index(one) / len(pupils)) ** 4 + gain for one in pair]
            cursor.executemany(INSERT, moves(game.row, kind, skills, stored_at))
    classroom.round += 1
    classroom.setup = setup
    classroom.save()


if __name__ == "__main__":
    seeded, count = Classroom.objects.get(code=sys.argv[1]), int(sys.argv[2])
    listed = list(seeded.pupils.all())
    for one in range(count):
        add_lesson(seeded, listed, one, count)
    counting.store_results(places_at_once=5000)
