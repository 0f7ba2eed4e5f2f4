"""The forms on a game's page. Each leads back to it, and the page says why if it was refused."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from game.common import identity
from game.common.errors import RefusedError
from game.common.identity import View, identified
from game.common.problems import post_only
from game.models import Status
from game.play import records
from game.play.forms.games import RematchForm
from game.play.forms.seats import JoinForm, NamesForm, SeatForm, TokenForm
from game.play.live import threadsafe
from game.play.records import Record
from game.play.services import absence, names, returning, seating, series
from game.play.views.choices import rematch_page
from game.play.views.lookup import game_or_404
from game.play.views.play import render_game

# Given the request, then `game`, `browser` and the form's fields. It may choose the response.
Action = Callable[..., HttpResponse | None]


def action(
    form_class: type[forms.Form] = forms.Form, *, in_class: bool = False
) -> Callable[[Action], View]:
    """Seats are the teacher's to manage, so a class's games take only actions with `in_class`."""

    def make_view(act: Action) -> View:
        def view(request: HttpRequest, code: str, browser: str) -> HttpResponse:
            game = game_or_404(request, code)
            if game.is_supervised and not in_class:
                messages.warning(request, _("In a class, only the teacher can do that."))
                return redirect("game", game.code)
            form = form_class(request.POST, auto_id="%s")
            # Once the seats have gone, that matters more than what was wrong with the name.
            too_late = form_class is JoinForm and game.status is not Status.WAITING
            if not form.is_valid() and not too_late:
                return render_game(request, game, browser, refused=form)
            try:
                response = act(request, game=game, browser=browser, **form.cleaned_data)
            except seating.NameInUseError as clash:
                return render_game(request, game, browser, form, clash.namesakes)
            except RefusedError as refusal:
                messages.warning(request, str(refusal))
                response = None
            return response or redirect("game", game.code)

        return never_cache(post_only(identified(view)))

    return make_view


def _just(
    write: Callable[..., None], form_class: type[forms.Form] = forms.Form, in_class: bool = False
) -> View:
    return action(form_class, in_class=in_class)(lambda request, **arguments: write(**arguments))


share_screen = _just(seating.seat_beside, JoinForm)
add_robot = _just(seating.seat_robot)
start = _just(seating.start_early)
choose_token = _just(seating.choose_token, TokenForm, in_class=True)
stand_in = _just(absence.ask_stand_in, SeatForm)
come_back = _just(absence.come_back, in_class=True)


@action(JoinForm)
def join(request: HttpRequest, game: Record, **fields: Any) -> HttpResponse:
    seating.take_seat(game=game, **fields)
    response = redirect("game", game.code)
    identity.remember_name(response, fields["name"])
    return response


@action(SeatForm)
def free_seat(request: HttpRequest, game: Record, **fields: Any) -> None:
    seating.free_seat(game=game, sightings=threadsafe.sightings(game), **fields)


@action(NamesForm)
def change_name(request: HttpRequest, game: Record, **fields: Any) -> HttpResponse:
    names.change_names(game=game, **fields)
    response = redirect("game", game.code)
    own = game.seats_of(fields["browser"])
    if own:
        one, several = _("The name has been changed."), _("The names have been saved.")
        messages.success(request, several if len(fields["names"]) > 1 else one)
    if len(own) == 1:  # Otherwise their next game would begin with the same mistake.
        identity.remember_name(response, *fields["names"].values())
    return response


@action()
def leave(request: HttpRequest, game: Record, browser: str) -> HttpResponse | None:
    absence.leave(game=game, browser=browser, status=request.POST.get("status", ""))
    return redirect("home") if request.POST.get("then") == "home" else None


@action()
def unlist(request: HttpRequest, game: Record, browser: str) -> HttpResponse:
    absence.unlist(game=game, browser=browser)
    return redirect("home")


@action(in_class=True)
def rematch(request: HttpRequest, game: Record, browser: str) -> HttpResponse:
    chose = request.POST.get("page") == "choices"
    if game.rematch:
        if chose:
            messages.warning(request, _("The next game had already started, with its own choices."))
        to_latest = request.POST.get("to") == "latest"
        code = records.latest_in_series(game) if to_latest else game.rematch
        series.arrive(code=code, browser=browser)
        return redirect("game", code)
    form = RematchForm({} if game.is_supervised else request.POST, game)  # The teacher has chosen.
    if chose and not form.is_valid():
        return rematch_page(request, game, browser, form, HTTPStatus.BAD_REQUEST)
    if not form.is_valid():
        return render_game(request, game, browser, refused=form)
    here = threadsafe.presence(game)
    code = series.play_again(
        game=game, browser=browser, setup=form.setup, online=here.online, in_view=here.in_view
    )
    return redirect("game", code)


@action()
def withdraw_link(request: HttpRequest, game: Record, browser: str) -> None:
    returning.withdraw_link(game=game, browser=browser)
    messages.success(
        request, _("The old private link no longer works. Only this browser has your seat.")
    )
