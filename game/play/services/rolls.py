"""Making moves. A move is thrown in memory first, and only counts once it has been stored."""

import json
import secrets
from collections.abc import Collection, Sequence
from contextlib import nullcontext
from itertools import chain
from types import MappingProxyType
from typing import Final, NamedTuple

from django.db import DEFAULT_DB_ALIAS, IntegrityError, connections, transaction
from django.utils import timezone

from game.common.errors import RefusedError
from game.core.rules import FACES, Dice
from game.models import Game, Hold, Status
from game.play.history import Played
from game.play.kinds import Choice
from game.play.records import Record
from game.play.refusals import ErrorCode

# This is plain SQL because building it through the ORM costs more than all the rest of a move.
_INSERT: Final = (
    "INSERT INTO game_move"
    " (game_id, number, seat, die1, die2, square, created_at, by_stand_in, decision) VALUES "
)
_ROW: Final = "(%s, %s, %s, %s, %s, %s, %s, %s, %s)"
_SELECT_HELD: Final = (
    "SELECT id FROM game_game JOIN game_series ON series = game_series.code"
    " WHERE hold != '' AND id IN ({})"
)
ROWS_PER_INSERT: Final = 100  # SQLite before 3.32 takes at most 999 parameters in a statement.

REASON_FOR_HOLD: Final[dict[str, ErrorCode]] = {
    Hold.PAUSED: ErrorCode.PAUSED,
    Hold.ENDED: ErrorCode.GAME_OVER,
}


class NewMove(NamedTuple):
    """A move that has been thrown, and may not have been stored yet."""

    game_id: int
    number: int
    played: Played
    is_supervised: bool


def throw_dice() -> Dice:
    """Throw two dice. A move that needs only one uses the first."""
    return secrets.choice(FACES), secrets.choice(FACES)


def make_move(
    *,
    game: Record,
    seats: Collection[int],
    after: int,
    choice: Choice = MappingProxyType({}),
    by_stand_in: bool = False,
) -> NewMove:
    """Throw for whoever holds `seats`, if it is their turn and `after` is the latest move."""
    if not seats:
        raise RefusedError(ErrorCode.NOT_SEATED)
    if game.status is Status.WAITING:
        raise RefusedError(ErrorCode.NOT_STARTED)
    if game.status is Status.FINISHED:
        raise RefusedError(ErrorCode.GAME_OVER)
    if game.hold:
        raise RefusedError(REASON_FOR_HOLD[game.hold])
    if after != game.last:
        raise RefusedError(ErrorCode.STALE)
    if game.turn not in seats:
        raise RefusedError(ErrorCode.NOT_YOUR_TURN)
    dice, decision = game.kind.decide(game, choice, throw_dice())
    outcome = game.rules.advance(game.state, dice)
    played = Played(*outcome, timezone.now(), by_stand_in, decision)
    return NewMove(game.id, after + 1, played, game.is_supervised)


def store_moves(moves: Sequence[NewMove]) -> list[bool]:
    """Commit moves together. Return, for each one, whether it was stored or lost a race."""
    if held := _held_games(moves):
        return [move.game_id not in held and store_moves([move])[0] for move in moves]
    try:
        _insert(moves)
    except IntegrityError:
        return [False] if len(moves) == 1 else [store_moves([move])[0] for move in moves]
    return [True] * len(moves)


def _held_games(moves: Sequence[NewMove]) -> set[int]:
    """Refuse what is thrown after a pause's commit, but before its rooms have heard of it."""
    if not (ids := [move.game_id for move in moves if move.is_supervised]):
        return set()
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(_SELECT_HELD.format(",".join(["%s"] * len(ids))), ids)
        return {game_id for (game_id,) in cursor.fetchall()}


def _insert(moves: Sequence[NewMove]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]  # The usual proxy would look it up at each use.
    rows, wins = [], []
    # Every process inserts in the same order, so that two batches cannot deadlock.
    for move in sorted(moves, key=lambda move: move.game_id):
        game_id, number, (state, throw, when, by_stand_in, decision), _ = move
        die1, die2 = (*throw.dice, None)[:2]
        at = connection.ops.adapt_datetimefield_value(when)
        thrown = (throw.seat, die1, die2, throw.square)
        decided = json.dumps(decision) if decision else None
        rows.append((game_id, number, *thrown, at, by_stand_in, decided))
        if state.winner:
            wins.append((game_id, state.winner, when))
    # A single statement needs no transaction, and is quicker without one. PostgreSQL always gets
    # one, because behind PgBouncer the lock timeout is set when a transaction begins.
    is_alone = len(rows) <= ROWS_PER_INSERT and not wins and connection.vendor == "sqlite"
    with nullcontext() if is_alone else transaction.atomic(), connection.cursor() as cursor:
        for first in range(0, len(rows), ROWS_PER_INSERT):
            some = rows[first : first + ROWS_PER_INSERT]
            cursor.execute(_INSERT + ",".join([_ROW] * len(some)), list(chain.from_iterable(some)))
        for game_id, winner, when in wins:
            game = Game.objects.filter(pk=game_id)
            game.update(status=Status.FINISHED, winner=winner, changed_at=when)
