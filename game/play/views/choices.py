"""The pages on which a game is chosen. The home page keeps all these choices out of sight."""

from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Any, Final

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.boards.wording import BOARD_NAMES
from game.common import identity
from game.common.codes import read_code
from game.common.identity import identified
from game.core.presets import PRESETS, Preset
from game.core.rules import SEAT_COUNTS
from game.core.stock import STOCK_BOARDS
from game.models import SURPRISE, DrawnBoard, Status
from game.play import wording
from game.play.forms.games import ChoicesForm, NewGameForm, RematchForm
from game.play.kinds import KINDS, PLAIN
from game.play.records import Record
from game.play.setups import Setup
from game.play.views.lookup import game_or_404

OWN_BOARDS: Final = 4


@never_cache
@require_safe
@identified
def choose(request: HttpRequest, browser: str) -> HttpResponse:
    like = setup_to_copy(request, request.GET)
    chosen = ChoicesForm(
        ({} if like else identity.last_choices(request)) | request.GET.dict(), like
    )
    chosen.full_clean()
    initial = ChoicesForm.defaults() | chosen.cleaned_data
    initial["name"] = identity.last_name_used(request)
    if "board" in chosen.errors and (code := read_code(chosen.data["board"])):
        initial["board"] = code  # It may work under other choices, and the page says so.
    kind_field = chosen.kind.chosen_by
    if kind_field in chosen.errors:  # For example, the link names a set that has been removed.
        initial[kind_field] = chosen.data[kind_field]
    form = NewGameForm(like=like, initial=initial, auto_id="%s")
    return page(request, browser, form, link_errors=chosen.errors.get(kind_field, ()))


def setup_to_copy(request: HttpRequest, data: Mapping[str, Any]) -> Setup | None:
    """Return the setup of the game that `like` names. A class's is only its teacher's to use."""
    if not data.get("like"):
        return None
    game = game_or_404(request, data["like"])
    return None if game.is_supervised else game.setup


def page(
    request: HttpRequest,
    browser: str,
    form: NewGameForm,
    status: int = HTTPStatus.OK,
    link_errors: Sequence[Any] = (),
) -> HttpResponse:
    like = (request.POST or request.GET).get("like", "")
    context = {
        "like": like,
        "here": request.get_full_path() if request.method == "GET" else reverse("new"),
        "form": form,
        **game_choices(browser, form, like),
        "choice_errors": [*link_errors, *form.choice_errors()],
    }
    return render(request, "play/choices.html", context, status=status)


@never_cache
@require_safe
@identified
def choose_again(request: HttpRequest, code: str, browser: str) -> HttpResponse:
    """Offer the choices for a rematch, starting from those of the finished game."""
    game = game_or_404(request, code)
    may_choose = game.seats_of(browser) and not game.is_supervised
    if game.status is not Status.FINISHED or game.rematch or not may_choose:
        return redirect("game", game.code)
    return rematch_page(request, game, browser, RematchForm(request.GET.dict(), game))


def rematch_page(
    request: HttpRequest, game: Record, browser: str, form: RematchForm, status: int = HTTPStatus.OK
) -> HttpResponse:
    context: dict[str, Any] = game_choices(browser, form, game.code) | {
        "here": reverse("choose_again", args=[game.code]),
        "game": game,
        "standings": zip(game.seats, game.score, strict=True),
    }
    return render(request, "play/choices/again.html", context, status=status)


def game_choices(browser: str, form: ChoicesForm, like: str = "") -> dict[str, Any]:
    """Return the context of `play/choices/game.html`, which shows a form's choices as pictures."""
    values = {name: str(form[name].value() or usual) for name, usual in form.defaults().items()}
    values["counting"] = form.fields["counting"].to_python(form["counting"].value()) or ""
    context = {
        "values": values,
        "choice_errors": form.choice_errors(),
        "length_address": reverse("length", query={"like": like} if like else None),
        "seat_counts": [str(count) for count in SEAT_COUNTS],
        "presets": [
            (key, wording.PRESET_NAMES[key], preset, STOCK_BOARDS[preset.board], _lengths(preset))
            for key, preset in PRESETS.items()
        ],
    }
    return context | _boards(browser, values["board"], form.like) | _kinds(browser, form)


def _kinds(browser: str, form: ChoicesForm) -> dict[str, Any]:
    others = [kind for name, kind in KINDS.items() if name != PLAIN]
    context: dict[str, Any] = {
        "kind": form.kind.name,
        "may_be_on_one_screen": form.may_be_on_one_screen,
        "other_kinds": [
            {
                "name": kind.name,
                "chosen_by": kind.chosen_by,
                "picture": kind.template("picture"),
                "choices": kind.template("choices"),
            }
            for kind in others
        ],
        "kinds_with": {
            choice: " ".join(name for name, kind in KINDS.items() if choice not in kind.settles)
            for choice in ("dice", "finish")
        },
    }
    for kind in others:
        context |= kind.choices_context(form, browser, form.like.kind if form.like else None)
    return context


def _boards(browser: str, choice: str, like: Setup | None) -> dict[str, Any]:
    own = DrawnBoard.objects.drawn_by(browser)[:OWN_BOARDS]
    drawn = dict.fromkeys([*DrawnBoard.objects.named_in(choice), *own])
    boards = [(name, str(BOARD_NAMES[name]), board) for name, board in STOCK_BOARDS.items()]
    boards += [(one.code, one.name, one.board) for one in drawn]
    if like and like.board_choice not in {SURPRISE, *(value for value, _, _ in boards)}:
        # The earlier game has its own copy of a drawn board, which may since have been deleted.
        boards.append((like.board_choice, gettext("Drawn board"), like.rules.board))
    return {"boards": boards, "has_more_boards": len(own) == OWN_BOARDS}


@never_cache
@require_safe
def length(request: HttpRequest) -> HttpResponse:
    return render_length(request, setup_to_copy(request, request.GET))


def render_length(request: HttpRequest, like: Setup | None) -> HttpResponse:
    """Render a line that says how long the chosen game takes, or why it cannot be played.

    Some kinds take a moment to solve a board. Until then the line has no minutes, and the page
    asks again.
    """
    form = ChoicesForm(request.GET, like)
    if not form.is_valid():
        return render(request, "play/choices/length.html", {"errors": form.choice_errors()})
    context = {"name": wording.describe(form.setup), "minutes": wording.minutes(form.setup)}
    return render(request, "play/choices/length.html", context)


def _lengths(preset: Preset) -> list[tuple[str, str]]:
    setups = (Setup(preset.rules(seats), preset.board, preset.counting) for seats in SEAT_COUNTS)
    return [(str(setup.rules.seats), wording.minutes(setup)) for setup in setups]
