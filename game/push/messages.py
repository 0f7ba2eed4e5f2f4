"""Chooses the words of a notification."""

from collections.abc import Mapping
from typing import NamedTuple

from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from game.models import Status
from game.play.history import Seat
from game.play.records import Record
from game.play.signals import Occasion
from game.push.models import Notice


class Message(NamedTuple):
    """The JSON payload that the service worker receives."""

    title: str
    body: str
    url: str
    tag: str
    lang: str


def message_for(notice: Notice, games: Mapping[str, Record]) -> Message | None:
    """Return the message for a notice, or None if the game has moved on and it is out of date.

    `games` maps codes to games. It has the notice's game and that game's rematch, if they exist.
    """
    browser, language = notice.subscription.browser, notice.subscription.language
    game = games.get(notice.code)
    if game and notice.occasion == Occasion.REMATCH:
        game = games.get(game.rematch or "")
    if game is None or game.status is Status.FINISHED:
        return None
    own_seats = [seat.number for seat in game.seats if browser in seat.browsers and seat.is_person]
    others = [seat for seat in game.seats if seat.number not in own_seats]
    with translation.override(language):
        title = _title(notice.occasion, game, own_seats, others) if own_seats else None
        if title is None:
            return None
        body = _("Your game with %(names)s") % {"names": _names(others)} if others else ""
    return Message(title, body, reverse("game", args=[game.code]), game.series, language)


def _title(occasion: str, game: Record, own_seats: list[int], others: list[Seat]) -> str | None:
    is_on_turn = game.turn in own_seats and not game.robot_on_turn
    if occasion == Occasion.TURN:
        return _("It's your turn!") if is_on_turn else None
    if any(move.throw.seat in own_seats for move in game.moves):
        return None  # The player has already thrown in this game, so this is not news.
    if occasion == Occasion.REMATCH:
        return _("A rematch is waiting!")
    if not any(seat.is_person for seat in others):
        return None
    return _("A friend has joined. You start!") if is_on_turn else _("A friend has joined!")


def _names(seats: list[Seat]) -> str:
    """Join the names, each in Unicode isolates so that a right-to-left one cannot reorder them."""
    return ", ".join(f"\u2068{seat}\u2069" for seat in seats)
