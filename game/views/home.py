"""The home page: starting a game, and finding one again."""

from http import HTTPStatus

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game import identity, records, services
from game.core.board import KATA_BOARD
from game.errors import TooManyGamesError
from game.forms import FindGameForm, NewGameForm
from game.identity import identified
from game.models import Mode
from game.views.problems import post_only


@never_cache
@require_safe
@identified
def home(request: HttpRequest, browser: str) -> HttpResponse:
    return _page(request, browser)


@never_cache
@post_only
@identified
def create(request: HttpRequest, browser: str) -> HttpResponse:
    on_one_screen = request.POST.get("mode") == Mode.LOCAL
    which = "local_form" if on_one_screen else "form"
    form = NewGameForm(request.POST, auto_id="local-%s" if on_one_screen else "%s")
    if not form.is_valid():
        return _page(request, browser, HTTPStatus.BAD_REQUEST, **{which: form})
    try:
        creator = identity.address_key(request)
        game = services.create_game(browser=browser, creator=creator, **form.cleaned_data)
    except TooManyGamesError:
        form.add_error(None, _("That's a lot of new games! Wait a minute, then try again."))
        refusal = _page(request, browser, HTTPStatus.TOO_MANY_REQUESTS, **{which: form})
        refusal["Retry-After"] = 60
        return refusal
    response = redirect(game)
    identity.remember_name(response, form.cleaned_data["name"])
    return response


@never_cache
@post_only  # It changes nothing, but a pasted private link must stay out of logs.
@identified
def find(request: HttpRequest, browser: str) -> HttpResponse:
    form = FindGameForm(request.POST, auto_id="%s")
    if form.is_valid():
        return redirect(form.destination())
    return _page(request, browser, HTTPStatus.BAD_REQUEST, find_form=form)


def _page(
    request: HttpRequest, browser: str, status: int = HTTPStatus.OK, **refused: forms.Form
) -> HttpResponse:
    initial = {"name": identity.last_name_used(request)}
    context = {
        "form": NewGameForm(initial=initial, auto_id="%s"),
        "local_form": NewGameForm(initial=initial, auto_id="local-%s"),
        "find_form": FindGameForm(auto_id="%s"),
        "games": [(game, game.seats_of(browser)) for game in records.games_of(browser)],
        **refused,
    }
    return render(request, "home.html", context | {"board": KATA_BOARD}, status=status)
