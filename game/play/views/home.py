"""The home page: starting a game, and finding one again."""

from http import HTTPStatus
from typing import Any, Final
from urllib.parse import urlencode

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.common import addresses, identity
from game.common.errors import RefusedError
from game.common.identity import identified
from game.common.limits import check_allowance
from game.common.problems import over_the_limit, post_only
from game.core.presets import PRESETS
from game.core.rules import CLASSIC
from game.core.tokens import TOKENS
from game.models import SURPRISE, DrawnBoard, Game, Mode
from game.play import records, refusals
from game.play.forms.finding import FindGameForm
from game.play.forms.games import ChoicesForm, NewGameForm
from game.play.kinds import KINDS, PLAIN
from game.play.records.queries import lengths_of_series
from game.play.services.creating import create_game
from game.play.setups import Setup
from game.play.views import choices

LISTED_BOARDS: Final = 3


@never_cache
@require_safe
@identified
def home(request: HttpRequest, browser: str) -> HttpResponse:
    if "lists" in request.GET:  # The open page keeps them fresh.
        return render(request, "play/home/lists.html", _lists(browser))
    return _page(request, browser)


@never_cache
@post_only
@identified
def create(request: HttpRequest, browser: str) -> HttpResponse:
    on_one_screen = request.POST.get("mode") == Mode.LOCAL
    chose = request.POST.get("page") == "choices"
    form = NewGameForm(request.POST, choices.setup_to_copy(request, request.POST), auto_id="%s")

    def form_again() -> HttpResponse:
        status = HTTPStatus.BAD_REQUEST
        # The home page cannot show these choices, so a second try there would start another game.
        if chose or form.like or form.kind.name != PLAIN or "board" in form.errors:
            return choices.page(request, browser, form, status)
        if on_one_screen:
            form.auto_id = "local-%s"
            return _page(request, browser, status, local_form=form)
        return _page(request, browser, status, form=form)

    if not form.is_valid():
        return form_again()
    try:
        creator = addresses.address_key(request)
        if form.cleaned_data["board"] == SURPRISE:  # Before the work of making one.
            check_allowance(Game.objects.all(), creator, refusals.TOO_MANY_GAMES)
        game = create_game(
            form.setup.with_fresh_board(),
            browser=browser,
            mode=form.cleaned_data["mode"],
            names=form.names,
            token=form.cleaned_data["token"],
            creator=creator,
        )
    except RefusedError as refusal:
        form.add_error(None, str(refusal))
        return over_the_limit(form_again(), refusal)
    response = redirect(game)
    if game.mode != Mode.SCREEN and request.POST.get("page") != "teams":
        identity.remember_name(response, form.cleaned_data["name"])
    if chose and game.kind == PLAIN:  # The home page's one tap stays a plain game.
        identity.remember_choices(response, form.setup.choices())
    return response


@never_cache
@post_only  # It changes nothing, but a pasted private link must stay out of logs.
@identified
def find(request: HttpRequest, browser: str) -> HttpResponse:
    form = FindGameForm(
        request.POST, auto_id="%s", browser=browser, creator=addresses.address_key(request)
    )
    if form.is_valid():
        return redirect(form.cleaned_data["code"])
    page = _page(request, browser, HTTPStatus.BAD_REQUEST, find_form=form)
    return over_the_limit(page, form.refusal) if form.refusal else page


def _page(
    request: HttpRequest, browser: str, status: int = HTTPStatus.OK, **refused: forms.Form
) -> HttpResponse:
    initial = {"name": identity.last_name_used(request)}
    usual = ChoicesForm(identity.last_choices(request))
    if not usual.is_valid():  # Its drawn board has been pruned.
        usual = ChoicesForm({})
        usual.full_clean()
    setup = usual.setup.for_seats(CLASSIC.seats)
    context: dict[str, Any] = {
        "here": reverse("home"),
        "form": NewGameForm(initial=initial, auto_id="%s"),
        "local_form": NewGameForm(initial=initial, auto_id="local-%s"),
        "find_form": FindGameForm(auto_id="%s"),
        "rules": setup.rules,
        "showcase_tokens": TOKENS[: CLASSIC.seats],
        "little_ones": urlencode(PRESETS["little"]._asdict()),
        "kind_links": [kind.template("home_link") for name, kind in KINDS.items() if name != PLAIN],
        "usual": None if setup == Setup() else setup,
        **refused,
    }
    if identity.browser_in(request.COOKIES):  # On a first visit there is nothing to look up.
        boards = DrawnBoard.objects.drawn_by(browser)[:LISTED_BOARDS]
        context |= {"browser": browser, "boards": boards, **_lists(browser)}
    return render(request, "play/home.html", context, status=status)


def _lists(browser: str) -> dict[str, Any]:
    games = records.games_of(browser)
    lengths = lengths_of_series(games)
    rows = [(game, game.seats_of(browser), lengths.get(game.series, 1)) for game in games]
    return {
        "waiting": [(game, you, number) for game, you, number in rows if game.turn in you],
        "games": [(game, you, number) for game, you, number in rows if game.turn not in you],
    }
