"""Every write. Each one commits first and tells open pages afterwards."""

import logging
import secrets
from collections.abc import Collection, Iterable, Sequence
from datetime import timedelta
from functools import partial
from typing import Final, NamedTuple

from django.conf import settings
from django.db import IntegrityError, connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from game import broadcast
from game.core.rules import FACES, SEATS, Dice, Outcome, advance, other
from game.errors import Reason, RefusedError, TooManyGamesError
from game.models import Game, Holder, Mode, Move, Player, Status
from game.records import Record

logger = logging.getLogger(__name__)

COMPUTER_NAME: Final = "Robot"  # The same word in both languages.


class Roll(NamedTuple):
    """A throw that is not a move until it has been stored."""

    game_id: int
    number: int
    outcome: Outcome


@transaction.atomic
def create_game(
    *, browser: str, creator: str = "", mode: str = Mode.FRIEND, name: str = "", name2: str = ""
) -> Game:
    _check_allowance(creator)
    status = Status.WAITING if mode == Mode.FRIEND else Status.PLAYING
    game = Game.objects.create(mode=mode, status=status, creator=creator)
    _seat(Player(game=game, seat=1, name=name), [browser])
    if mode == Mode.LOCAL:
        _seat(Player(game=game, seat=2, name=name2), [browser])
    elif mode == Mode.COMPUTER:
        _seat(Player(game=game, seat=2, name=COMPUTER_NAME, is_computer=True), [])
    logger.info("Game %s created (%s)", game.code, mode)
    return game


def join_game(*, game: Record, browser: str, name: str = "") -> bool:
    """Take the free seat, unless it has gone or this browser already has one."""
    return not game.seats_of(browser) and _fill_free_seat(game, Mode.FRIEND, name, [browser])


def share_screen(*, game: Record, browser: str, name: str = "") -> bool:
    """Give the free seat to somebody sitting beside the host."""
    hosts = game.seats[0].browsers
    return browser in hosts and _fill_free_seat(game, Mode.LOCAL, name, hosts)


@transaction.atomic
def claim_seat(*, game: Record, seat: int, browser: str) -> bool:
    """Let another browser play a seat too, here and in any rematch. The opponent's may not."""
    held = game.seats_of(browser)
    if held and seat not in held:
        return False
    current = Game.objects.filter(pk=game.id).first()
    while current and _touch(current.code):
        players = current.players.filter(seat__in=SEATS if game.mode == Mode.LOCAL else [seat])
        holders = [Holder(player=player, browser=browser) for player in players]
        Holder.objects.bulk_create(holders, ignore_conflicts=True)
        current, seat = Game.objects.filter(previous=current).first(), other(seat)
    return True


@transaction.atomic
def rematch(*, game: Record, browser: str) -> str | None:
    """The code of the one game that follows this one. A player makes it; anybody may follow."""
    if game.rematch or game.status is not Status.FINISHED or not game.seats_of(browser):
        return game.rematch
    if not _touch(game.code):
        return None
    following, created = Game.objects.get_or_create(
        previous_id=game.id, defaults={"mode": game.mode, "status": Status.PLAYING}
    )
    if created:
        for seat, wins in zip(game.seats, game.score, strict=True):
            player = Player(
                game=following,
                seat=other(seat.number),
                name=seat.name,
                is_computer=seat.is_computer,
                earlier_wins=wins,
            )
            _seat(player, seat.browsers)
        logger.info("Game %s follows %s", following.code, game.code)
    return following.code


def throw_dice() -> Dice:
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
    return Roll(game.id, after + 1, advance(game.state, *throw_dice()))


def store_rolls(rolls: Sequence[Roll]) -> list[bool]:
    """Commit rolls together, and say of each whether it became a move or lost a race."""
    try:
        _insert(rolls)
    except IntegrityError:
        return [False] if len(rolls) == 1 else [store_rolls([one])[0] for one in rolls]
    return [True] * len(rolls)


@transaction.atomic
def delete_games(*, games: QuerySet[Game]) -> int:
    doomed = dict(games.values_list("pk", "code"))
    before = Game.objects.filter(rematch__in=doomed)
    for code in {*doomed.values(), *before.values_list("code", flat=True)}:
        _announce(code)
    Game.objects.filter(pk__in=doomed).delete()
    return len(doomed)


@transaction.atomic
def _insert(rolls: Iterable[Roll]) -> None:
    moves = []
    wins = {}
    # In one order everywhere, so that two processes' batches cannot deadlock.
    for game_id, number, (state, throw) in sorted(rolls, key=lambda one: one.game_id):
        die1, die2 = throw.dice
        moves.append(
            Move(
                game_id=game_id,
                number=number,
                seat=throw.seat,
                die1=die1,
                die2=die2,
                square=throw.square,
            )
        )
        if state.winner:
            wins[game_id] = state.winner
    Move.objects.bulk_create(moves)
    for game_id, winner in wins.items():
        Game.objects.filter(pk=game_id).update(
            status=Status.FINISHED, winner=winner, changed_at=timezone.now()
        )


@transaction.atomic
def _fill_free_seat(game: Record, mode: Mode, name: str, browsers: Iterable[str]) -> bool:
    # Of many who ask at once, one update finds the game still waiting.
    waiting = Game.objects.filter(pk=game.id, status=Status.WAITING)
    if not waiting.update(status=Status.PLAYING, mode=mode, changed_at=timezone.now()):
        return False
    _seat(Player(game_id=game.id, seat=2, name=name), browsers)
    _announce(game.code)
    logger.info("Game %s started (%s)", game.code, mode)
    return True


def _seat(player: Player, browsers: Iterable[str]) -> None:
    player.save()
    Holder.objects.bulk_create(Holder(player=player, browser=browser) for browser in browsers)


def _touch(code: str) -> bool:
    """Mark a game as changed, which also locks its row. False if it has been deleted."""
    _announce(code)
    return bool(Game.objects.filter(code=code).update(changed_at=timezone.now()))


def _announce(code: str) -> None:
    transaction.on_commit(partial(broadcast.game_changed, code))


def _check_allowance(creator: str) -> None:
    """Counted in the database, so that the limit holds across processes and restarts."""
    limit = settings.SNAKES_GAMES_PER_MINUTE
    if not limit or not creator:
        return
    if connection.vendor == "postgresql":  # SQLite's transactions already take turns.
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [creator])
    a_minute_ago = timezone.now() - timedelta(minutes=1)
    if Game.objects.filter(creator=creator, created_at__gt=a_minute_ago).count() >= limit:
        raise TooManyGamesError
