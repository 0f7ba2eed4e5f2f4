"""The host changes or empties a player's name."""

from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.common.errors import RefusedError
from game.common.fields import Form, NameField
from game.models import Game, display_name
from game.play import refusals
from game.play.admin.seats import find_seat, seat_context, version_of
from game.play.records import Record
from game.play.services import names
from game.play.services.changes import correcting


class RenameForm(Form):
    name = NameField()


def rename(model_admin: Any, request: HttpRequest, pk: str, number: int) -> HttpResponse:
    row, game, seat = find_seat(model_admin, request, pk, number, "game.rename_player")
    form = RenameForm(request.POST or None, initial={"name": seat.name})
    status = HTTPStatus.BAD_REQUEST if form.errors else HTTPStatus.OK
    if form.is_valid():
        try:
            shown = _rename(model_admin, request, row, game, number, form.cleaned_data["name"])
        except RefusedError:
            status = HTTPStatus.CONFLICT
        else:
            done = _("This player is now called {name}, in the whole series.")
            messages.success(request, format_html(done, name=format_html("<bdi>{}</bdi>", shown)))
            return redirect("admin:game_game_change", row.pk)
    context = {
        **seat_context(model_admin, request, row, seat),
        "title": _("Change the name"),
        "form": form,
        "unnamed": display_name(seat.label, ""),
        "is_stale": status == HTTPStatus.CONFLICT,
    }
    return TemplateResponse(request, "admin/game/game/rename.html", context, status=status)


def _rename(
    model_admin: Any, request: HttpRequest, row: Game, game: Record, number: int, name: str
) -> str:
    """Return the name that pages will show. A form that is sent twice is logged once."""
    with correcting(game) as game:
        seat = game.seat(number)
        if not seat or request.POST.get("version") != version_of(seat):
            raise RefusedError(refusals.NOT_YOUR_SEAT)
        shown = display_name(seat.label, name)
        if name != seat.name:
            names.rename(game=game, label=seat.label, name=name)
            # This is Django's own format, which the history page puts into each reader's language.
            # It has the seat's number and no name, because the history outlasts the game.
            what = {"name": gettext_noop("player"), "fields": [gettext_noop("name")]}
            model_admin.log_change(request, row, [{"changed": {**what, "object": str(number)}}])
    return shown
