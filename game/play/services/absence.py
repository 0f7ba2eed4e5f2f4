"""People who are away: Robot stands in for them, or they leave."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Final, NamedTuple

from django.db import transaction
from django.utils import timezone

from game.common.codes import new_link_key
from game.common.errors import RefusedError
from game.models import Holder, Player, Status
from game.play import records, refusals
from game.play.records import Record
from game.play.services import lost_seats
from game.play.services.changes import changing, game_row, own_seats, player_rows

STAND_IN_AFTER: Final = timedelta(seconds=30)


class LastSeen(NamedTuple):
    """The moment at which a page that held a seat was closed."""

    game_id: int
    seat: int
    at: datetime


def ask_stand_in(*, game: Record, browser: str, seat: int) -> None:
    with changing(game) as game:
        own = own_seats(game, browser)
        slow = game.seat(seat)
        if game.status is not Status.PLAYING:
            raise RefusedError(refusals.NOT_IN_PLAY)
        if slow is None or slow in own or seat != game.turn or slow.robot_throws:
            raise RefusedError(refusals.NOT_ON_TURN)
        if timezone.now() - game.turn_since < STAND_IN_AFTER:
            raise RefusedError(refusals.TOO_SOON)
        player_rows(game, [slow]).update(has_stand_in=True)


def come_back(*, game: Record, browser: str) -> None:
    with changing(game) as game:
        own = own_seats(game, browser)
        player_rows(game, own).update(has_stand_in=False)
        if any(seat.has_stand_in and seat.number == game.turn for seat in own):
            game_row(game).update(resumed_at=timezone.now())


def store_returns(returns: Sequence[tuple[Record, str]]) -> list[None]:
    """Call `come_back` for each pair of a game and a browser."""
    for game, browser in returns:
        with suppress(RefusedError):
            come_back(game=game, browser=browser)
    return [None] * len(returns)


def leave(*, game: Record, browser: str, status: str = "") -> None:
    """The game leaves this browser's list, and Robot takes its seats in play or in a rematch.

    Whoever gives the `status` that they saw is not taken out of a game that has since begun.
    """
    with changing(game) as game:
        if status == Status.WAITING and game.status is not Status.WAITING:
            raise RefusedError(refusals.STARTED)
        game_row(game).filter(screen=browser).update(screen="")
        if game.is_big_screen(browser):
            return
        players = player_rows(game, own_seats(game, browser))
        lost_seats.forget(game, browser)  # An earlier loss is no longer why it has no seat.
        if game.status is Status.WAITING:
            players.delete()
        elif game.status is Status.PLAYING:
            Holder.objects.filter(player__in=players).delete()
            players.update(has_left=True, has_stand_in=False, link_key=new_link_key())
        else:
            unlist(game=game, browser=browser)
            rematch = _rematch_awaiting(game, browser)
            if rematch or not game.rematch:
                players.update(sits_out=True)
            if rematch:
                leave(game=rematch, browser=browser)


@transaction.atomic
def unlist(*, game: Record, browser: str) -> None:
    """Take a game off this browser's home page, and change nothing else.

    A player's game stays there until it is over, because the others are waiting for them.
    """
    game_row(game).filter(screen=browser).update(is_listed_on_screen=False)
    if game.status is Status.FINISHED:
        Holder.objects.filter(player__game=game.id, browser=browser).update(is_listed=False)


def _rematch_awaiting(game: Record, browser: str) -> Record | None:
    """Return the rematch, if somebody else made it and this browser's players never went to it."""
    rematch = records.load([game.rematch])[0] if game.rematch else None
    if rematch is None:
        return None
    own = [seat for seat in rematch.seats if browser in seat.browsers]
    for seat in own:
        seen = rematch.last_seen(seat)
        if seat.label == game.rematch_asker or (seen and seen > rematch.created_at):
            return None
    return rematch if own else None


@transaction.atomic
def store_last_seen(times: Sequence[LastSeen]) -> list[None]:
    """No page needs to be told, because each room has seen its own players go.

    The times are only seconds apart, so each seat number gets the latest in a single statement.
    """
    for seat in {one.seat for one in times}:
        gone = [one for one in times if one.seat == seat]
        players = Player.objects.filter(seat=seat, game__in=[one.game_id for one in gone])
        players.update(seen_at=max(one.at for one in gone))
    return [None] * len(times)
