"""Who may play a seat from another browser: by its private link, or with a player's consent."""

from collections.abc import Collection
from typing import Final

from game.common.codes import new_link_key
from game.common.errors import RefusedError
from game.models import Holder, LostSeat, SeatRequest
from game.play import refusals
from game.play.history import Seat
from game.play.records import Record
from game.play.services import lost_seats
from game.play.services.changes import changing, own_seats, player_rows, refresh_series, series_rows

REQUESTS_PER_HOUR: Final = 3  # For a whole game, because a visitor can always be somebody new.


def share_seat(*, game: Record, seat: int, browser: str) -> None:
    """Let another browser play a seat too, in its whole series, unless it is an opponent's."""
    with changing(game) as current:
        _hand_over(current, _same_person(game.seat(seat), current), browser)


def ask_for_seat(*, game: Record, browser: str, seat: int, online: Collection[int]) -> None:
    with changing(game) as game:
        wanted = game.seat(seat)
        if game.seats_of(browser):
            raise RefusedError(refusals.ALREADY_SEATED)
        if not wanted or not wanted.is_person or seat in online:
            raise RefusedError(refusals.NOT_AWAY)
        if not game.can_be_vouched_for(wanted):
            raise RefusedError(refusals.NOBODY_ELSE)
        if not online and not game.big_screen_has_say:
            raise RefusedError(refusals.NOBODY_TO_ASK)
        is_pestering = len(game.refused_requests + game.expired_requests) >= REQUESTS_PER_HOUR
        was_refused = any(one.browser == browser for one in game.refused_requests)
        if game.request or is_pestering or was_refused:
            raise RefusedError(refusals.ASKED_TOO_OFTEN)
        SeatRequest.objects.create(player=player_rows(game, [wanted]).get(), browser=browser)


def may_answer(game: Record, browser: str) -> bool:
    return bool(game.seats_of(browser)) or (game.big_screen_has_say and game.is_big_screen(browser))


def answer_request(
    *, game: Record, browser: str, request_id: int, agreed: bool, online: Collection[int]
) -> None:
    """A no may have been a slip of the finger, so a yes can still follow it."""
    with changing(game) as game:
        if not may_answer(game, browser):
            raise RefusedError(refusals.NOT_A_PLAYER)
        answerable = [game.request, *(game.refused_requests if agreed else ())]
        asked = next((one for one in answerable if one and one.id == request_id), None)
        if asked is None:
            raise RefusedError(refusals.REQUEST_GONE)
        if not agreed:
            SeatRequest.objects.filter(pk=asked.id).update(is_answered=True)
        elif asked.seat in online:
            raise RefusedError(refusals.NOT_AWAY)
        else:
            _hand_over(game, game.seat(asked.seat), asked.browser)
            SeatRequest.objects.filter(pk=asked.id).delete()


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
    refresh_series(game)
