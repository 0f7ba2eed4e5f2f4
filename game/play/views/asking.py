"""A player who has lost their cookie asks to be let back in, and another player answers."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from game.common.errors import RefusedError
from game.play import records, refusals
from game.play.forms.seats import AnswerForm, SeatForm
from game.play.live import threadsafe
from game.play.records import Record
from game.play.services import returning
from game.play.views.actions import action
from game.play.views.lookup import game_or_404
from game.play.views.seat_requests import online_seats


@action(SeatForm)
def ask(request: HttpRequest, game: Record, browser: str, seat: int) -> HttpResponse:
    game, seat = _where_to_ask(request, game, seat)
    try:
        returning.ask_for_seat(game=game, browser=browser, seat=seat, online=online_seats(game))
    except RefusedError as refusal:
        if refusal.reason not in (refusals.NOBODY_ELSE, refusals.NOBODY_TO_ASK):
            raise
        link = format_html(
            '<a class="button" id="start-afresh" href="{}">{}</a>',
            reverse("new", query={"like": game.code}),
            _("Start a new game like this one"),
        )
        text = format_html("{} {}", str(refusal), link)
        messages.warning(request, text, extra_tags="card urgent stack")
    return redirect("game", game.code)


@action()
def never_mind(request: HttpRequest, game: Record, browser: str) -> None:
    returning.withdraw_request(game=game, browser=browser)


@action(AnswerForm)
def answer(request: HttpRequest, game: Record, answer: str, **fields: Any) -> None:
    online = online_seats(game)
    returning.answer_request(game=game, agreed=answer == "yes", online=online, **fields)
    if answer == "no":
        messages.info(
            request,
            _("They cannot ask again for an hour. If that was a mistake, undo it in the menu."),
        )


def _where_to_ask(request: HttpRequest, game: Record, seat: int) -> tuple[Record, int]:
    """Return the game, and the person's seat there.

    People keep the first invitation link, but the players have moved on to the latest rematch.
    """
    person = game.seat(seat)
    if not game.rematch or not person or threadsafe.presence(game).online:
        return game, seat
    latest = game_or_404(request, records.latest_in_series(game))
    return latest, next((one.number for one in latest.seats if one.label == person.label), seat)
