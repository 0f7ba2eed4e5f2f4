"""A new private link for a player who has lost their seat."""

from http import HTTPStatus
from typing import Any

from django.http import Http404, HttpRequest
from django.template.response import TemplateResponse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.common.errors import RefusedError
from game.common.invites import link_to
from game.models import Game
from game.play import private_links, refusals
from game.play.admin.seats import find_seat, seat_context, version_of
from game.play.history import Seat
from game.play.live import threadsafe
from game.play.records import Record
from game.play.services.administration import reissue_seat
from game.play.services.changes import correcting


def new_link(model_admin: Any, request: HttpRequest, pk: str, number: int) -> TemplateResponse:
    """Show the link in the answer to the form, because a redirect would have to carry it."""
    row, game, seat = find_seat(model_admin, request, pk, number, "game.issue_private_link")
    if not seat.is_person:
        raise Http404
    link, is_stale = None, False
    if request.method == "POST":
        try:
            reissued = _issue_once(model_admin, request, row, game, number)
            link = link_to(request, private_links.path_for(game, reissued))
        except RefusedError:
            is_stale = True
    context = {
        **seat_context(model_admin, request, row, seat),
        "title": _("New private link"),
        "mates": [one for one in game.screen_mates(seat) if one is not seat],
        "is_online": number in threadsafe.presence(game).online,
        "is_stale": is_stale,
        "link": link,
    }
    status = HTTPStatus.CONFLICT if is_stale else HTTPStatus.OK
    return TemplateResponse(request, "admin/game/game/private_link.html", context, status=status)


def _issue_once(
    model_admin: Any, request: HttpRequest, row: Game, game: Record, number: int
) -> Seat:
    """Return the seat with its new key.

    The key is derived from the form and its sender. So when a double click or a reload sends the
    form again, the seat already has that key, and the answer shows the same link.
    """
    version = request.POST.get("version", "")
    form = f"{request.user.pk} {game.code} {number} {version}"
    link_key = salted_hmac("game.play.admin.link_key", form, algorithm="sha256").hexdigest()[:16]
    with correcting(game) as game:
        seat = game.seat(number)
        if seat and seat.link_key == link_key:
            return seat
        if not seat or version != version_of(seat):
            raise RefusedError(refusals.NOT_YOUR_SEAT)
        # This is Django's own format, which the history page puts into each reader's language.
        entry = {"name": gettext_noop("private link"), "object": str(seat.number)}
        model_admin.log_change(request, row, [{"added": entry}])
        return reissue_seat(game=game, seat=seat, link_key=link_key)
