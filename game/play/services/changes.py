"""What changes to a game's seats have in common: a lock, a fresh record, and an announcement."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from game.common import broadcast
from game.common.errors import RefusedError
from game.common.locks import lock
from game.models import Game, Player
from game.play import records, refusals
from game.play.history import Seat
from game.play.records import Record
from game.play.signals import Occasion, game_changed, players_wanted


@contextmanager
def changing(game: Record) -> Iterator[Record]:
    """Lock the game's series and yield the game as it now stands, inside a transaction.

    Open pages are told after the commit. A `RefusedError` from the block undoes everything.
    """
    with transaction.atomic():
        yield _lock_and_read(game)
        game_row(game).update(changed_at=timezone.now())
        announce(game.code)


@contextmanager
def correcting(game: Record) -> Iterator[Record]:
    """Like `changing`, for a write that is not play and may touch any game of the series."""
    with transaction.atomic():
        yield _lock_and_read(game)
        refresh_series(game)


def refresh_series(game: Record) -> None:
    """Have every open room of a series reload, without counting that as activity.

    This game and the latest are told at once.
    """
    games = Game.objects.filter(series=game.series)
    refresh(games, at_once={game.code, records.latest_in_series(game)})


def refresh(games: QuerySet[Game], at_once: Collection[str]) -> None:
    """Have these games' open rooms reload: some at once, and the rest at their next check.

    A room reloads when `changed_at` differs, but that is also a game's last activity. So it moves
    on by one microsecond, and an old game stays old.
    """
    games.update(changed_at=F("changed_at") + timedelta(microseconds=1))
    for code in at_once:
        announce(code)


def _lock_and_read(game: Record) -> Record:
    lock(game.series)
    (current,) = records.load([game.code])
    if current is None:
        raise RefusedError(refusals.GAME_GONE)
    return current


def announce(code: str) -> None:
    """After the commit, have open pages read the game again, and wake any robot on turn."""
    transaction.on_commit(partial(broadcast.ask_rooms_to_reload, code))
    transaction.on_commit(partial(game_changed.send, sender=None, code=code))


def notify_players(code: str, seats: Collection[int], occasion: Occasion) -> None:
    transaction.on_commit(
        partial(players_wanted.send, sender=None, code=code, seats=seats, occasion=occasion)
    )


def own_seats(game: Record, browser: str) -> list[Seat]:
    """Return the seats that a browser holds, and refuse if it holds none."""
    seats = [seat for seat in game.seats if browser in seat.browsers]
    if not seats:
        raise RefusedError(refusals.NOT_A_PLAYER)
    return seats


def game_row(game: Record) -> QuerySet[Game]:
    return Game.objects.filter(pk=game.id)


def player_rows(game: Record, seats: Collection[Seat]) -> QuerySet[Player]:
    return Player.objects.filter(game=game.id, seat__in=[seat.number for seat in seats])


def series_rows(game: Record, labels: Collection[int]) -> QuerySet[Player]:
    """Return these people's rows in every game of the series."""
    # Robot takes over the label of somebody who has left, but it is not that person.
    people = Player.objects.filter(game__series=game.series, is_computer=False).order_by()
    return people.filter(label__in=labels)
