"""Fills a benchmark's database, and prints the codes and cookies of its new games.

`python -m benchmarks.seed JSON` takes the fields of `Options`.
It runs apart from the benchmark, because each database needs its own Django settings.
"""

import json
import os
import random
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import cycle, islice

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "snakes_site.settings"
django.setup()

from django.db import connection, transaction  # noqa: E402
from django.test import Client  # noqa: E402
from django.utils import timezone  # noqa: E402

from benchmarks.boards import random_boards  # noqa: E402
from game.common import identity  # noqa: E402
from game.core.board import KATA_BOARD, InvalidBoardError  # noqa: E402
from game.core.lengths import check_playable  # noqa: E402
from game.core.questions import Question  # noqa: E402
from game.core.rules import Outcome, Rules  # noqa: E402
from game.core.tokens import TOKENS  # noqa: E402
from game.kinds.questions.kind import Questions  # noqa: E402
from game.kinds.tactics.kind import Tactics  # noqa: E402
from game.models import Game, Holder, Mode, Player, Series, Status  # noqa: E402
from game.play.services.creating import create_game  # noqa: E402
from game.play.setups import Setup  # noqa: E402

SAMPLES = 200  # Different games, at least.
INSERT = (  # The ORM would take minutes over four million rows.
    "INSERT INTO game_move (game_id, number, seat, die1, die2, square, created_at)"
    " VALUES (%s, %s, %s, %s, %s, %s, %s)"
)


@dataclass(frozen=True)
class Options:
    count: int
    moves: int  # The most that each game has had already.
    seats: int = 2
    boards: int = 0  # How many different drawn boards to use, in place of the classic one.
    side: int = 10  # Of those boards.
    endless: bool = False  # Whether to skip winning throws, so that games have all their moves.
    questions: int = 0  # The size of the games' set of questions, if they have one.
    tactics: bool = False


def played(rules: Rules, options: Options, dice: random.Random) -> list[Outcome]:
    history: list[Outcome] = []
    state = rules.start
    while len(history) < options.moves and not state.winner:
        outcome = rules.advance(state, (dice.randint(1, 6), dice.randint(1, 6)))
        if not (options.endless and outcome.state.winner):
            history.append(outcome)
            state = outcome.state
    return history


def on_drawn_boards(seats: int, side: int) -> Iterator[Rules]:
    for board in random_boards(side, seed=1):
        with suppress(InvalidBoardError):
            check_playable(rules := Rules(seats, board=board))
            yield rules


def new_cookie() -> dict[str, str]:
    return {identity.PLAYER_COOKIE: Client().get("/").cookies[identity.PLAYER_COOKIE].value}


@transaction.atomic
def seed(options: Options, browsers: list[str]) -> list[str]:
    kinds = list(islice(on_drawn_boards(options.seats, options.side), options.boards))
    kinds = kinds or [Rules(options.seats)]
    different = min(options.count, max(SAMPLES, len(kinds)))
    samples = [
        (Setup(rules).columns(), played(rules, options, random.Random(sample)))
        for sample, rules in enumerate(islice(cycle(kinds), different))
    ]
    fields, histories = zip(*islice(cycle(samples), options.count), strict=True)
    winners = (history[-1].state.winner if history else None for history in histories)
    series = iter(Series.objects.bulk_create(Series() for _ in fields))
    games = Game.objects.bulk_create(
        Game(
            series=next(series),
            winner=winner,
            status=Status.FINISHED if winner else Status.PLAYING,
            **rules,
        )
        for rules, winner in zip(fields, winners, strict=True)
    )
    players = Player.objects.bulk_create(
        Player(
            game=game, seat=seat, label=seat, token=TOKENS[seat - 1], name=f"Name {game.pk} {seat}"
        )
        for game in games
        for seat in range(1, game.seats + 1)
    )
    Holder.objects.bulk_create(
        Holder(player=one, browser=browsers[one.seat - 1]) for one in players
    )
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    rows = [
        (game.pk, number, throw.seat, *throw.dice, throw.square, now)
        for game, history in zip(games, histories, strict=True)
        for number, (_, throw) in enumerate(history, 1)
    ]
    with connection.cursor() as cursor:
        cursor.executemany(INSERT, rows)
    return [game.code for game in games]


@transaction.atomic
def seed_another_kind(options: Options, browser: str) -> list[str]:
    """New games with questions or of Tactics, in which one browser holds both seats."""
    questions = [Question(f"What is word {n}?", (f"Word {n}",)) for n in range(options.questions)]
    kind = Tactics() if options.tactics else Questions.of(questions)
    setup = Setup(kind.rules(2, 2, "bounce", KATA_BOARD), kind=kind)
    return [create_game(setup, browser=browser, mode=Mode.LOCAL).code for _ in range(options.count)]


if __name__ == "__main__":
    options = Options(**json.loads(sys.argv[1]))
    cookies = [new_cookie() for _ in range(options.seats)]
    browsers = [str(identity.browser_in(cookie)) for cookie in cookies]
    if options.questions or options.tactics:
        codes, cookies = seed_another_kind(options, browsers[0]), cookies[:1] * 2
    else:
        codes = seed(options, browsers)
    headers = [f"{name}={value}" for cookie in cookies for name, value in cookie.items()]
    print(json.dumps({"codes": codes, "cookies": headers}))
