"""The private link that carries a seat to another device."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from game.common.errors import RefusedError
from game.common.identity import identified
from game.common.problems import explain
from game.play import private_links, refusals
from game.play.services.returning import share_seat
from game.play.views.lookup import game_or_404


@never_cache
@sensitive_post_parameters("token")
@require_http_methods(["GET", "HEAD", "POST"])
@identified
def claim(request: HttpRequest, code: str, browser: str) -> HttpResponse:
    game = game_or_404(request, code)
    context = {"game": game, "here": request.path}
    if request.method != "POST":
        return render(request, "play/seat.html", context)
    token = request.POST.get("token", "")
    try:
        if not game.is_supervised and (seat := private_links.seat_in(game, token)):
            share_seat(game=game, seat=seat.number, browser=browser)
            return redirect("game", game.code)
    except RefusedError as refusal:  # For any other reason, the link has just stopped working.
        if refusal.reason is refusals.ALREADY_SEATED:
            return explain(
                request,
                HTTPStatus.CONFLICT,
                _("That link is another player's"),
                _("This browser already has a seat in this game."),
            )
    context["refused"] = "wrong" if token else "empty"
    return render(request, "play/seat.html", context, status=HTTPStatus.FORBIDDEN)
