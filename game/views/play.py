"""A game's page, and the forms on it. Moves do not come this way: they go over the socket."""

from collections.abc import Callable
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game import codes, identity, protocol, services
from game.core.board import KATA_BOARD
from game.core.rules import SEATS, State
from game.core.tokens import TOKENS
from game.forms import NameForm
from game.identity import identified
from game.invites import link_to
from game.live.hub import online_seats
from game.models import Status
from game.records import Record
from game.views.lookup import game_or_404
from game.views.problems import post_only


@never_cache
@require_safe
@identified
def page(request: HttpRequest, code: str, browser: str) -> HttpResponse:
    game = game_or_404(code)
    # The host's form is for the friend beside them, so the host's name would be wrong in it.
    name = "" if game.seats_of(browser) else identity.last_name_used(request)
    return _page(request, game, browser, NameForm(initial={"name": name}, auto_id="%s"))


@never_cache
@post_only
@identified
def join(request: HttpRequest, code: str, browser: str) -> HttpResponse:
    response, name = _fill_seat(request, game_or_404(code), browser, services.join_game)
    if name is not None:
        identity.remember_name(response, name)
    return response


@never_cache
@post_only
@identified
def share_screen(request: HttpRequest, code: str, browser: str) -> HttpResponse:
    return _fill_seat(request, game_or_404(code), browser, services.share_screen)[0]


@post_only
@identified
def rematch(request: HttpRequest, code: str, browser: str) -> HttpResponse:
    game = game_or_404(code)
    return redirect("game", services.rematch(game=game, browser=browser) or game.code)


@never_cache
@require_safe
def record(request: HttpRequest, code: str) -> HttpResponse:
    game = game_or_404(code)
    you = game.seats_of(identity.browser_in(request.COOKIES))
    return JsonResponse(protocol.update(game, you=you, online=online_seats(game)))


def _fill_seat(
    request: HttpRequest, game: Record, browser: str, service: Callable[..., bool]
) -> tuple[HttpResponse, str | None]:
    """The response, and the name that took the free seat if one did."""
    form = NameForm(request.POST, auto_id="%s")
    name = form.cleaned_data["name"] if form.is_valid() else None
    if name is None and game.status is Status.WAITING:
        return _page(request, game, browser, form), None
    seated = name is not None and service(game=game, browser=browser, name=name)
    return redirect("game", game.code), name if seated else None


def _page(request: HttpRequest, game: Record, browser: str, form: NameForm) -> HttpResponse:
    you = game.seats_of(browser)
    here = reverse("game", args=[game.code])
    context = {
        "game": game,
        "you": you,
        "here": here,
        "form": form,
        # Nobody shows as away until the socket says so, a moment later.
        "update": protocol.update(game, you=you, online=SEATS),
        "opening_odds": protocol.odds(State()),
        "invite": link_to(request, here),
        "spaced_code": codes.spaced(game.code),
    }
    if you:
        # After the #, the token reaches no log, no proxy and no chat app's link preview.
        path = f"{reverse('seat', args=[game.code])}#{identity.seat_token(game.code, you[0])}"
        context["seat_link"] = link_to(request, path)
    status = HTTPStatus.BAD_REQUEST if form.errors else HTTPStatus.OK
    context |= {"board": KATA_BOARD, "tokens": TOKENS}
    return render(request, "game.html", context, status=status)
