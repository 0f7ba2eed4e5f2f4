"""Games in the test database, made through the services."""

import random
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier
from unittest.mock import patch

from django.db import OperationalError, connection, connections
from django.db.models import F

from game.common.errors import RefusedError
from game.core.rules import CLASSIC
from game.models import Game, Move, Player, SeatRequest
from game.play import records
from game.play.services import rolls, seating
from game.play.services.creating import create_game
from game.play.setups import Setup


def read(game):
    return records.load([game if isinstance(game, str) else game.code])[0]


def new_game(rules=CLASSIC, kind=None, *, name="", names=(), board_choice="classic", **more):
    kind = kind or Setup().kind
    rules = kind.rules(rules.seats, rules.dice, rules.finish, rules.board)
    return create_game(Setup(rules, board_choice, kind=kind), names=names or [name], **more)


def throw(game, *throws, **choice):
    for dice in throws:
        record = read(game)
        with patch.object(rolls, "throw_dice", return_value=dice):
            move = rolls.make_move(
                game=record, seats=[record.turn], after=record.last, choice=choice
            )
        assert rolls.store_moves([move]) == [True]
    return read(game)


def started(*throws, host="ana", guest="ben", names=("Ana", "Ben")):
    game = new_game(browser=host, name=names[0])
    seating.take_seat(game=read(game), browser=guest, name=names[1])
    return throw(game, *throws)


def succeeds(service, **arguments):
    """Whether a service did its work, or declined to."""
    try:
        service(**arguments)
    except RefusedError:
        return False
    return True


def age(game, **how_long):
    """As if all that has happened in a game had happened so much earlier."""
    code, earlier = read(game).code, timedelta(**how_long)
    times = {name: F(name) - earlier for name in ("created_at", "changed_at", "resumed_at")}
    Game.objects.filter(code=code).update(**times)
    Move.objects.filter(game__code=code).update(created_at=times["created_at"])
    Player.objects.filter(game__code=code).update(seen_at=F("seen_at") - earlier)
    SeatRequest.objects.filter(player__game__code=code).update(created_at=times["created_at"])


def finish(game):
    """Play to the end with seeded dice, deciding as Robot would."""
    record, chance, moves = read(game), random.Random(0), []
    while record.turn:
        dice = tuple(chance.randint(1, 6) for _ in range(record.rules.dice))
        turn = {"seats": [record.turn], "after": record.last}
        with patch.object(rolls, "throw_dice", return_value=dice):
            moves.append(
                rolls.make_move(game=record, choice=record.kind.robot_choice(record), **turn)
            )
        record = record.after(moves[-1].played)
    assert all(rolls.store_moves(moves))
    return read(game)


def at_once(count, action):
    """Each in a thread with its own connection, and all let go together."""
    ready = Barrier(count)

    def in_thread(index):
        try:
            ready.wait()
            return action(index)
        finally:
            connections.close_all()

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(in_thread, range(count)))


def locked_out(attempts):
    """Within this block, each attempt to delete games fails if the next of `attempts` is true."""
    attempts = iter(attempts)

    def maybe_fail(execute, sql, *arguments):
        if sql.startswith('DELETE FROM "game_game"') and next(attempts, False):
            raise OperationalError("database is locked")
        return execute(sql, *arguments)

    return connection.execute_wrapper(maybe_fail)
