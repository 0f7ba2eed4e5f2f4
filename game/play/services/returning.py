"""Who may play a seat from another browser: by its private link, or with a player's consent."""

import math
from collections.abc import Collection
from typing import Final

from django.utils import timezone

from game.common.codes import new_link_key
from game.common.errors import RefusedError
from game.models import Holder, LostSeat, SeatRequest, Status
from game.play import refusals
from game.play.history import Seat
from game.play.records.values import REQUEST_LIFE, REQUEST_MEMORY, Record, Request
from game.play.services import lost_seats
from game.play.services.changes import changing, own_seats, player_rows, refresh_series, series_rows

REQUESTS_PER_HOUR: Final = 3  # For each seat, because a visitor can always be somebody new.


def share_seat(*, game: Record, seat: int, browser: str) -> None:
    """Let another browser play a seat too, in its whole series, unless it is an opponent's."""
    with changing(game) as current:
        _hand_over(current, _same_person(game.seat(seat), current), browser)


def ask_for_seat(*, game: Record, browser: str, seat: int, online: Collection[int]) -> None:
    """In a lobby there is always somebody to ask: whoever joins, or the seat's first browser."""
    with changing(game) as game:
        wanted = game.seat(seat)
        if game.seats_of(browser):
            raise RefusedError(refusals.ALREADY_SEATED)
        if not wanted or not wanted.is_person:
            raise RefusedError(refusals.NOT_AWAY)
        if game.status is not Status.WAITING:
            _require_somebody_to_ask(game, wanted, online)
        if any((one.browser, one.seat) == (browser, seat) for one in game.waiting_requests):
            return
        if minutes := minutes_until_asking(game, browser, seat):
            raise RefusedError(refusals.asked_too_often(minutes))
        withdraw_request(game=game, browser=browser)
        SeatRequest.objects.create(player=player_rows(game, [wanted]).get(), browser=browser)
        refresh_series(game)


def _require_somebody_to_ask(game: Record, wanted: Seat, online: Collection[int]) -> None:
    if wanted.number in online:
        raise RefusedError(refusals.NOT_AWAY)
    if not game.can_be_vouched_for(wanted):
        raise RefusedError(refusals.NOBODY_ELSE)
    if not online:
        raise RefusedError(refusals.NOBODY_TO_ASK)


def minutes_until_asking(game: Record, browser: str, seat: int) -> int:
    """Return how long this browser must wait to ask for a seat, or 0 if it can ask now."""
    now = timezone.now()
    for_seat = [one for one in game.requests if one.seat == seat]
    ends = [one.made_at + REQUEST_LIFE for one in for_seat if one.status == "waiting"]
    ends += [it.made_at + REQUEST_MEMORY for it in game.refused_requests if it.browser == browser]
    if len(for_seat) >= REQUESTS_PER_HOUR:
        ends.append(for_seat[-REQUESTS_PER_HOUR].made_at + REQUEST_MEMORY)
    return math.ceil((max([now, *ends]) - now).total_seconds() / 60)


def withdraw_request(*, game: Record, browser: str) -> None:
    """It still counts against the limit, because the players were asked."""
    if own := [one.id for one in game.waiting_requests if one.browser == browser]:
        with changing(game):
            SeatRequest.objects.filter(pk__in=own).update(is_withdrawn=True)
            refresh_series(game)


def may_answer(game: Record, browser: str) -> bool:
    return bool(game.seats_of(browser)) or (game.big_screen_has_say and game.is_big_screen(browser))


def may_let_in(game: Record, browser: str, asked: Request, online: Collection[int]) -> bool:
    """While a player is online, only they can agree to share their seat."""
    return asked.seat not in online or asked.seat in game.seats_of(browser)


def answer_request(
    *, game: Record, browser: str, request_id: int, agreed: bool, online: Collection[int]
) -> None:
    """A no may have been a slip of the finger, so a yes can still follow it."""
    with changing(game) as game:
        if not may_answer(game, browser):
            raise RefusedError(refusals.NOT_A_PLAYER)
        answerable = game.waiting_requests + (game.refused_requests if agreed else [])
        asked = next((one for one in answerable if one.id == request_id), None)
        if asked is None:
            raise RefusedError(refusals.REQUEST_GONE)
        if not agreed:
            SeatRequest.objects.filter(pk=asked.id).update(is_answered=True)
            refresh_series(game)
        elif not may_let_in(game, browser, asked, online):
            raise RefusedError(refusals.NOT_AWAY)
        else:
            _hand_over(game, game.seat(asked.seat), asked.browser)


def withdraw_link(*, game: Record, browser: str) -> None:
    """This covers the whole series, because an earlier game's link leads to every later game."""
    with changing(game) as game:
        players = series_rows(game, [seat.label for seat in own_seats(game, browser)])
        players.update(link_key=new_link_key())
        others = Holder.objects.filter(player__in=players).exclude(browser=browser)
        signed_out = others.values_list("browser", flat=True)
        lost_seats.remember(game, signed_out, LostSeat.Reason.WITHDRAWN)
        others.delete()
        refresh_series(game)


def _same_person(seat: Seat | None, current: Record) -> Seat | None:
    """Seats can change hands, and links be withdrawn, between reading a game and locking it."""
    if seat is None:
        return None
    if seat.link_key:
        alike = [one for one in current.seats if one.link_key == seat.link_key]
        return alike[0] if alike else None
    same = current.seat(seat.number)
    return same if same and not same.link_key else None


def _hand_over(game: Record, seat: Seat | None, browser: str) -> None:
    if seat is None or not seat.is_person:
        raise RefusedError(refusals.NOT_YOUR_SEAT)
    labels = [one.label for one in game.screen_mates(seat)]
    players = series_rows(game, labels).filter(has_left=False)
    held = Holder.objects.filter(browser=browser, player__game__series=game.series)
    # The games in which this browser plays somebody else. An earlier one is only left out.
    opposed = set(held.exclude(player__in=players).values_list("player__game", flat=True))
    if any(game_id >= game.id for game_id in opposed):
        raise RefusedError(refusals.ALREADY_SEATED)
    ids = players.exclude(game__in=opposed).values_list("pk", flat=True)
    holders = [Holder(player_id=player, browser=browser) for player in ids]
    Holder.objects.bulk_create(holders, ignore_conflicts=True)
    SeatRequest.objects.filter(player__game__series=game.series, browser=browser).delete()
    refresh_series(game)
