"""The private link that carries a seat to another device."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from game import services
from game.identity import identified, seat_in
from game.views.lookup import game_or_404
from game.views.problems import explain


@never_cache
@sensitive_post_parameters("token")
@require_http_methods(["GET", "HEAD", "POST"])
@identified
def claim(request: HttpRequest, code: str, browser: str) -> HttpResponse:
    game = game_or_404(code)
    if request.method != "POST":
        return render(request, "seat.html")
    seat = seat_in(game.code, request.POST.get("token", ""))
    if seat is None:
        return explain(
            request,
            HTTPStatus.FORBIDDEN,
            _("That private link is incomplete"),
            _("Copy the whole link again from the device that you were playing on."),
        )
    if not services.claim_seat(game=game, seat=seat, browser=browser):
        return explain(
            request,
            HTTPStatus.CONFLICT,
            _("That link is the other player's"),
            _("This browser already has a seat in the game. You will find it on the home page."),
        )
    return redirect("game", game.code)
