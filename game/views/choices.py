"""The pages on which a game is chosen. The home page keeps all these choices out of sight."""

from http import HTTPStatus
from typing import Any, Final

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game import identity, wording
from game.codes import read_code
from game.core.presets import PRESETS, Preset
from game.core.rules import SEAT_COUNTS
from game.core.stock import STOCK_BOARDS
from game.core.tactics.robots import DEFAULT_ROBOT
from game.forms.games import ChoicesForm, NewGameForm, RematchForm
from game.identity import identified
from game.models import SURPRISE, DrawnBoard, GameKind, Status
from game.records import Record
from game.views.lookup import game_or_404

OWN_BOARDS: Final = 4


@never_cache
@require_safe
@identified
def choose(request: HttpRequest, browser: str) -> HttpResponse:
    chosen = ChoicesForm(identity.last_choices(request) | request.GET.dict())
    chosen.full_clean()
    initial = ChoicesForm.defaults() | chosen.cleaned_data
    initial["name"] = identity.last_name_used(request)
    if "board" in chosen.errors and (code := read_code(chosen.data["board"])):
        initial["board"] = code  # It may work under other choices, and the page says so.
    return page(request, browser, NewGameForm(initial=initial, auto_id="%s"))


def page(
    request: HttpRequest, browser: str, form: NewGameForm, status: int = HTTPStatus.OK
) -> HttpResponse:
    context = {
        "here": request.get_full_path() if request.method == "GET" else reverse("new"),
        "form": form,
        **game_choices(browser, form),
    }
    return render(request, "choices.html", context, status=status)


@never_cache
@require_safe
@identified
def choose_again(request: HttpRequest, code: str, browser: str) -> HttpResponse:
    """Offer the choices for a rematch, starting from those of the finished game."""
    game = game_or_404(code)
    if game.status is not Status.FINISHED or game.rematch or not game.seats_of(browser):
        return redirect("game", game.code)
    return rematch_page(request, game, browser, RematchForm(request.GET.dict(), game))


def rematch_page(
    request: HttpRequest, game: Record, browser: str, form: RematchForm, status: int = HTTPStatus.OK
) -> HttpResponse:
    context: dict[str, Any] = game_choices(browser, form) | {
        "here": reverse("choose_again", args=[game.code]),
        "game": game,
        "standings": zip(game.seats, game.score, strict=True),
        "length_address": f"{reverse('length')}?after={game.code}",
    }
    if game.board_choice not in {SURPRISE, *(value for value, _, _ in context["boards"])}:
        # The game has its own copy of a drawn board, which may since have been deleted.
        context["boards"].append((game.board_choice, gettext("Drawn board"), game.rules.board))
    return render(request, "choices/again.html", context, status=status)


def game_choices(browser: str, form: ChoicesForm) -> dict[str, Any]:
    """Return the context of `choices/game.html`, which shows a form's choices as pictures."""
    defaults = form.defaults() | {"robots": DEFAULT_ROBOT}
    values = {name: str(form[name].value() or default) for name, default in defaults.items()}
    values["counting"] = "on" if form["counting"].value() else ""
    own = DrawnBoard.objects.drawn_by(browser)[:OWN_BOARDS]
    chosen = DrawnBoard.objects.named_in(values["board"])
    boards = [(name, str(wording.BOARD_NAMES[name]), board) for name, board in STOCK_BOARDS.items()]
    boards += [(one.code, one.name, one.board) for one in dict.fromkeys([*chosen, *own])]
    return {
        "kind": GameKind.TACTICS if form["hand"].value() else GameKind.PLAIN,
        "values": values,
        "choice_errors": form.choice_errors(),
        "length_address": reverse("length"),
        "seat_counts": [str(count) for count in SEAT_COUNTS],
        "boards": boards,
        "has_more_boards": len(own) == OWN_BOARDS,
        "presets": [
            (key, wording.PRESET_NAMES[key], preset, STOCK_BOARDS[preset.board], _lengths(preset))
            for key, preset in PRESETS.items()
        ],
    }


@never_cache
@require_safe
def length(request: HttpRequest) -> HttpResponse:
    """Render a line that says how long the chosen game takes, or why it cannot be played.

    A board takes a moment to solve for Tactics. Until then the line has no minutes, and the page
    asks again.
    """
    after = request.GET.get("after")  # The game whose rematch is being chosen, if any.
    form = RematchForm(request.GET, game_or_404(after)) if after else ChoicesForm(request.GET)
    if not form.is_valid():
        return render(request, "choices/length.html", {"errors": form.choice_errors()})
    rules, board, counting, *_ = form.setup
    context = {
        "name": wording.describe(rules, board, counting),
        "minutes": wording.minutes(rules, counting),
    }
    return render(request, "choices/length.html", context)


def _lengths(preset: Preset) -> list[tuple[str, str]]:
    return [
        (str(seats), wording.minutes(preset.rules(seats), preset.counting)) for seats in SEAT_COUNTS
    ]
