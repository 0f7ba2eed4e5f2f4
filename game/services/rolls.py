"""A roll is thrown in memory, and becomes a move when it is stored."""

import secrets
from collections.abc import Collection, Sequence
from contextlib import nullcontext
from typing import Final, NamedTuple

from django.db import DEFAULT_DB_ALIAS, IntegrityError, connections, transaction
from django.utils import timezone

from game import services
from game.core.rules import FACES, Dice, Outcome
from game.errors import Reason, RefusedError
from game.models import Game, Status
from game.records import Mark, Record

# Written out, because building it through the ORM costs more than all the rest of a move.
_INSERT: Final = (
    "INSERT INTO game_move (game_id, number, seat, die1, die2, square, created_at, by_stand_in)"
    " VALUES (%s, %s, %s, %s, %s, %s, %s, %s)"
)


class Roll(NamedTuple):
    """A throw that is not a move until it has been stored."""

    game_id: int
    number: int
    outcome: Outcome


MarkedRoll = tuple[Roll, Mark]


def throw_dice() -> Dice:
    """Two dice. A game with one uses the first."""
    return secrets.choice(FACES), secrets.choice(FACES)


def roll(*, game: Record, seats: Collection[int], after: int) -> Roll:
    """Throw for whoever holds `seats`, if it is their turn and `after` is the latest move."""
    if not seats:
        raise RefusedError(Reason.NOT_SEATED)
    if game.status is Status.WAITING:
        raise RefusedError(Reason.NOT_STARTED)
    if game.status is Status.FINISHED:
        raise RefusedError(Reason.GAME_OVER)
    if after != game.last:
        raise RefusedError(Reason.STALE)
    if game.turn not in seats:
        raise RefusedError(Reason.NOT_YOUR_TURN)
    dice = services.throw_dice()  # By its released name, which is where tests replace it.
    return Roll(game.id, after + 1, game.rules.advance(game.state, dice[: game.rules.dice]))


def store_rolls(rolls: Sequence[Roll]) -> list[bool]:
    """`store_marked` as it was released, for people's rolls that are made now."""
    return store_marked([(one, Mark(timezone.now(), by_stand_in=False)) for one in rolls])


def store_marked(rolls: Sequence[MarkedRoll]) -> list[bool]:
    """Commit rolls together, and say of each whether it became a move or lost a race."""
    try:
        _insert(rolls)
    except IntegrityError:
        return [False] if len(rolls) == 1 else [store_marked([one])[0] for one in rolls]
    return [True] * len(rolls)


def _insert(rolls: Sequence[MarkedRoll]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]  # Once: the usual proxy looks it up at each use.
    rows, wins = [], []
    # In one order everywhere, so that two processes' batches cannot deadlock.
    for (game_id, number, (state, throw)), mark in sorted(rolls, key=lambda one: one[0].game_id):
        die1, die2 = (*throw.dice, None)[:2]
        at = connection.ops.adapt_datetimefield_value(mark.at)
        rows.append((game_id, number, throw.seat, die1, die2, throw.square, at, mark.by_stand_in))
        if state.winner:
            wins.append((game_id, state.winner, mark.at))
    # One statement commits by itself, and sooner. Through PgBouncer it would have no lock timeout.
    is_alone = len(rows) == 1 and not wins and connection.vendor == "sqlite"
    with nullcontext() if is_alone else transaction.atomic(), connection.cursor() as cursor:
        cursor.executemany(_INSERT, rows)
        for game_id, winner, when in wins:
            game = Game.objects.filter(pk=game_id)
            game.update(status=Status.FINISHED, winner=winner, changed_at=when)
