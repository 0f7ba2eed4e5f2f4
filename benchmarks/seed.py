"""Fills a benchmark's database, and prints the codes and cookies of its new games.

`python -m benchmarks.seed COUNT MOVES SEATS BOARDS SIDE` takes the arguments of `Target.games`.
It runs apart from the benchmark, because each database needs its own Django settings.
"""

import json
import os
import random
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle, islice

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "snakes_site.settings"
django.setup()

from django.db import connection, transaction  # noqa: E402
from django.test import Client  # noqa: E402
from django.utils import timezone  # noqa: E402

from benchmarks.boards import random_boards  # noqa: E402
from game import identity  # noqa: E402
from game.core.board import InvalidBoardError  # noqa: E402
from game.core.lengths import check_playable  # noqa: E402
from game.core.rules import Outcome, Rules  # noqa: E402
from game.models import Game, Holder, Player, Status, rule_fields  # noqa: E402

SAMPLES = 200  # Different games, at least.
INSERT = (  # The ORM would take minutes over four million rows.
    "INSERT INTO game_move (game_id, number, seat, die1, die2, square, created_at)"
    " VALUES (%s, %s, %s, %s, %s, %s, %s)"
)


def played(rules: Rules, moves: int, dice: random.Random) -> list[Outcome]:
    history: list[Outcome] = []
    state = rules.start
    while len(history) < moves and not state.winner:
        history.append(rules.advance(state, (dice.randint(1, 6), dice.randint(1, 6))))
        state = history[-1].state
    return history


def on_drawn_boards(seats: int, side: int) -> Iterator[Rules]:
    for board in random_boards(side, seed=1):
        with suppress(InvalidBoardError):
            check_playable(rules := Rules(seats, board=board))
            yield rules


def new_cookie() -> dict[str, str]:
    return {identity.PLAYER_COOKIE: Client().get("/").cookies[identity.PLAYER_COOKIE].value}


@transaction.atomic
def seed(count: int, moves: int, kinds: list[Rules], browsers: list[str]) -> list[str]:
    samples = [
        (rule_fields(rules), played(rules, moves, random.Random(sample)))
        for sample, rules in enumerate(islice(cycle(kinds), max(SAMPLES, len(kinds))))
    ]
    fields, histories = zip(*islice(cycle(samples), count), strict=True)
    winners = (history[-1].state.winner if history else None for history in histories)
    games = Game.objects.bulk_create(
        Game(winner=winner, status=Status.FINISHED if winner else Status.PLAYING, **rules)
        for rules, winner in zip(fields, winners, strict=True)
    )
    players = Player.objects.bulk_create(
        Player(game=game, seat=seat, name=f"Name {game.pk} {seat}")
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


if __name__ == "__main__":
    count, moves, seats, boards, side = map(int, sys.argv[1:])
    kinds = list(islice(on_drawn_boards(seats, side), boards)) or [Rules(seats)]
    cookies = [new_cookie() for _ in range(seats)]
    codes = seed(count, moves, kinds, [str(identity.browser_in(cookie)) for cookie in cookies])
    headers = [f"{name}={value}" for cookie in cookies for name, value in cookie.items()]
    print(json.dumps({"codes": codes, "cookies": headers}))
