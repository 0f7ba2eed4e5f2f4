"""Who sits where until a game starts."""

import logging
from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from functools import partial
from typing import Final

from django.utils import timezone

from game.common.errors import RefusedError
from game.common.names import is_same_name
from game.core.rules import SEAT_COUNTS
from game.models import LostSeat, Mode, Player, Status
from game.play import refusals
from game.play.history import Seat
from game.play.records import Record
from game.play.services import lost_seats
from game.play.services.changes import changing, game_row, notify_players, own_seats, player_rows
from game.play.services.creating import NewPlayer, add_players, person, robot
from game.play.services.returning import withdraw_request
from game.play.signals import Occasion

logger = logging.getLogger(__name__)

# This is long enough to reload a page, or to send the invitation from another app.
FREE_AFTER: Final = timedelta(seconds=25)


class NameInUseError(Exception):
    """Nobody was seated, because the newcomer may be one of these people."""

    def __init__(self, namesakes: list[Seat]) -> None:
        super().__init__()
        self.namesakes = namesakes


def take_seat(
    *, game: Record, browser: str, name: str = "", token: str = "", check_name: bool = False
) -> None:
    with changing(game) as game:
        if game.seats_of(browser):
            raise RefusedError(refusals.ALREADY_SEATED)
        if check_name:
            _require_new_name(game, name)
        withdraw_request(game=game, browser=browser)
        _fill_free_seat(game, partial(person, browsers=[browser], name=name), token)
        notify_players(game.code, [one.number for one in game.seats], Occasion.JOINED)


def seat_beside(
    *, game: Record, browser: str, name: str = "", token: str = "", check_name: bool = False
) -> None:
    """Give a free seat to somebody who shares a player's screen."""
    with changing(game) as game:
        browsers = own_seats(game, browser)[0].browsers
        if check_name:
            _require_new_name(game, name)
        _fill_free_seat(game, partial(person, browsers=browsers, name=name), token)


def seat_robot(*, game: Record, browser: str) -> None:
    with changing(game) as game:
        _require_say_in_lobby(game, browser)
        if len(game.free_seats) == 1:
            _require_person(game)
        _fill_free_seat(game, robot)


def free_seat(*, game: Record, browser: str, seat: int, sightings: Mapping[int, datetime]) -> None:
    """Take away a robot, somebody on this browser's own screen, or somebody who has gone.

    `sightings` says when each seat last had the game open, where that is not stored yet.
    """
    with changing(game) as game:
        _require_say_in_lobby(game, browser)
        taken = game.seat(seat)
        if taken is None:
            raise RefusedError(refusals.NOT_YOUR_SEAT)
        if taken.is_person and browser not in taken.browsers:
            since = timezone.now() - FREE_AFTER
            if any(seen and seen > since for seen in (taken.seen_at, sightings.get(seat))):
                raise RefusedError(refusals.STILL_HERE)
            lost_seats.remember(game, taken.browsers, LostSeat.Reason.FREED)
        player_rows(game, [taken]).delete()


def start_early(*, game: Record, browser: str) -> None:
    with changing(game) as game:
        _require_say_in_lobby(game, browser)
        if len(game.seats) < SEAT_COUNTS[0]:
            raise RefusedError(refusals.NOT_ENOUGH_PLAYERS)
        _require_person(game)
        for number, seat in enumerate(game.seats, 1):
            player_rows(game, [seat]).update(seat=number, label=number)
        _start(game, [seat.browsers for seat in game.seats])


def choose_token(*, game: Record, browser: str, seat: int, token: str) -> None:
    with changing(game) as game:
        chooser = game.seat(seat)
        if chooser not in own_seats(game, browser):
            raise RefusedError(refusals.NOT_YOUR_SEAT)
        if game.status is Status.FINISHED:
            raise RefusedError(refusals.NOT_IN_PLAY)
        if token not in {*game.free_tokens, chooser.token}:
            raise RefusedError(refusals.TOKEN_TAKEN)
        player_rows(game, [chooser]).update(token=token)


def _require_lobby(game: Record) -> None:
    if game.status is not Status.WAITING:
        raise RefusedError(refusals.STARTED)
    if game.is_cancelled:
        raise RefusedError(refusals.CANCELLED)


def _require_say_in_lobby(game: Record, browser: str) -> None:
    """The players arrange their lobby, and so does its big screen."""
    if not game.is_big_screen(browser):
        own_seats(game, browser)
    _require_lobby(game)


def _require_new_name(game: Record, name: str) -> None:
    _require_lobby(game)
    people = [seat for seat in game.seats if seat.is_person]
    if namesakes := [seat for seat in people if is_same_name(str(seat), name)]:
        raise NameInUseError(namesakes)


def _require_person(game: Record) -> None:
    if not any(seat.is_person for seat in game.seats):
        raise RefusedError(refusals.ONLY_ROBOTS)


def _fill_free_seat(game: Record, newcomer: Callable[..., NewPlayer], token: str = "") -> None:
    """Fill the lowest free seat, with the token that was asked for if nobody has it."""
    _require_lobby(game)
    seat, *still_free = game.free_seats
    token = token if token in game.free_tokens else game.free_tokens[0]
    player = newcomer(seat, game_id=game.id, token=token)
    add_players([player])
    if not still_free:
        _start(game, [*(one.browsers for one in game.seats), frozenset(player.browsers)])


def _start(game: Record, holders: list[frozenset[str]]) -> None:
    on_one_screen = game.mode == Mode.FRIEND and len(set(holders)) == 1
    mode = Mode.LOCAL if on_one_screen else game.mode
    seated = Player.objects.filter(game=game.id).values_list("is_computer", flat=True)
    game_row(game).update(
        status=Status.PLAYING,
        mode=mode,
        seats=len(holders),
        deal=game.kind.deal(list(seated)),
        resumed_at=timezone.now(),
    )
    notify_players(game.code, [1], Occasion.TURN)
    logger.info("Game %s started (%s)", game.code, mode)
