"""Fills a benchmark's database, as `python -m benchmarks.seed COUNT MOVES`, and prints the codes.

It runs apart from the benchmark, because each database needs its own Django settings.
"""

import json
import os
import random
import sys

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "snakes_site.settings"
django.setup()

from django.db import connection, transaction  # noqa: E402
from django.test import Client  # noqa: E402
from django.utils import timezone  # noqa: E402

from game import identity  # noqa: E402
from game.core.rules import SEATS, Outcome, State, advance  # noqa: E402
from game.models import Game, Holder, Player, Status  # noqa: E402

INSERT = (  # The ORM would take minutes over four million rows.
    "INSERT INTO game_move (game_id, number, seat, die1, die2, square, created_at)"
    " VALUES (%s, %s, %s, %s, %s, %s, %s)"
)


def played(moves: int, dice: random.Random) -> list[Outcome]:
    history: list[Outcome] = []
    state = State()
    while len(history) < moves and not state.winner:
        history.append(advance(state, dice.randint(1, 6), dice.randint(1, 6)))
        state = history[-1].state
    return history


def new_cookie() -> dict[str, str]:
    return {identity.PLAYER_COOKIE: Client().get("/").cookies[identity.PLAYER_COOKIE].value}


@transaction.atomic
def seed(count: int, moves: int, browsers: list[str]) -> list[str]:
    samples = [played(moves, random.Random(sample)) for sample in range(200)]
    histories = [samples[index % len(samples)] for index in range(count)]
    games = Game.objects.bulk_create(
        Game(winner=winner, status=Status.FINISHED if winner else Status.PLAYING)
        for winner in (history[-1].state.winner if history else None for history in histories)
    )
    players = Player.objects.bulk_create(
        Player(game=game, seat=seat, name=f"Name {game.pk} {seat}")
        for game in games
        for seat in SEATS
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
    cookies = [new_cookie() for _ in SEATS]
    count, moves = map(int, sys.argv[1:])
    codes = seed(count, moves, [str(identity.browser_in(cookie)) for cookie in cookies])
    headers = [f"{name}={value}" for cookie in cookies for name, value in cookie.items()]
    print(json.dumps({"codes": codes, "cookies": headers}))
