"""A new private link for a player who has lost their seat."""

from http import HTTPStatus
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest
from django.template.response import TemplateResponse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game import private_links, records
from game.errors import DeclinedError
from game.invites import Link, link_to
from game.live import threadsafe
from game.models import Game
from game.records import Record, Seat
from game.services.administration import reissue_seat


def may_issue(request: HttpRequest) -> bool:
    return request.user.has_perms(["game.view_game", "game.issue_private_link"])


def new_link(model_admin: Any, request: HttpRequest, pk: str, number: int) -> TemplateResponse:
    """The link is in the answer to the form and nowhere else: a redirect would have to carry it."""
    if not may_issue(request):
        raise PermissionDenied
    row = model_admin.get_object(request, pk)
    game = records.load([row.code])[0] if row else None
    if not game or not (seat := game.seat(number)) or not seat.is_person:
        raise Http404
    link = _issue(model_admin, request, row, game, seat) if request.method == "POST" else None
    is_stale = request.method == "POST" and not link
    context = {
        **model_admin.admin_site.each_context(request),
        "title": _("New private link"),
        "opts": model_admin.opts,
        "original": row,
        "seat": seat,
        "mates": [one for one in game.screen_mates(seat) if one is not seat],
        "is_online": number in threadsafe.presence(game).online,
        "version": _version(seat),
        "is_stale": is_stale,
        "link": link,
    }
    status = HTTPStatus.CONFLICT if is_stale else HTTPStatus.OK
    return TemplateResponse(request, "admin/game/game/private_link.html", context, status=status)


def _issue(
    model_admin: Any, request: HttpRequest, row: Game, game: Record, seat: Seat
) -> Link | None:
    if request.POST.get("version") != _version(seat):
        return None
    # In Django's own form, which the history page puts into each reader's language.
    entry = {"name": gettext_noop("private link"), "object": f"{seat.number}: {seat}"}
    try:
        with transaction.atomic():
            seat = reissue_seat(game=game, seat=seat)
            model_admin.log_change(request, row, [{"added": entry}])
    except DeclinedError:
        return None
    return link_to(request, private_links.path_for(game, seat))


def _version(seat: Seat) -> str:
    """Changes with the link, so that reloading the answer cannot withdraw the one just sent."""
    return salted_hmac("game.admin.links", seat.link_key, algorithm="sha256").hexdigest()
