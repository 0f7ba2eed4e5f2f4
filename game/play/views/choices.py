"""The pages on which a game is chosen. The home page keeps all these choices out of sight."""

from collections.abc import Sequence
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
from game.core.presets import ADDING, PRESETS, Preset
from game.core.rules import SEAT_COUNTS
from game.core.stock import STOCK_BOARDS
from game.core.tactics.robots import DEFAULT_ROBOT
from game.models import SURPRISE, DrawnBoard, GameKind, Status
from game.play import wording
from game.play.forms.games import SAME_QUESTIONS, ChoicesForm, NewGameForm, RematchForm
from game.play.records import Record
from game.play.views.lookup import game_or_404
from game.questions import choices as question_sets

OWN_BOARDS: Final = 4
OWN_SETS: Final = 6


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
    if "questions" in chosen.errors:  # The link names a set that has been removed.
        initial["questions"] = chosen.data["questions"]
    form = NewGameForm(initial=initial, auto_id="%s")
    return page(request, browser, form, link_errors=chosen.errors.get("questions", ()))


def page(
    request: HttpRequest,
    browser: str,
    form: NewGameForm,
    status: int = HTTPStatus.OK,
    link_errors: Sequence[Any] = (),
) -> HttpResponse:
    context = {
        "here": request.get_full_path() if request.method == "GET" else reverse("new"),
        "form": form,
        **game_choices(browser, form),
        "choice_errors": [*link_errors, *form.choice_errors()],
    }
    return render(request, "play/choices.html", context, status=status)


@never_cache
@require_safe
@identified
def choose_again(request: HttpRequest, code: str, browser: str) -> HttpResponse:
    """Offer the choices for a rematch, starting from those of the finished game."""
    game = game_or_404(request, code)
    may_choose = game.seats_of(browser) and not game.supervisor
    if game.status is not Status.FINISHED or game.rematch or not may_choose:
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
    return render(request, "play/choices/again.html", context, status=status)


def game_choices(browser: str, form: ChoicesForm) -> dict[str, Any]:
    """Return the context of `play/choices/game.html`, which shows a form's choices as pictures."""
    defaults = form.defaults() | {"robots": DEFAULT_ROBOT}
    values = {name: str(form[name].value() or default) for name, default in defaults.items()}
    counting = form.fields["counting"].to_python(form["counting"].value())
    values["counting"] = {False: "", True: "on", ADDING: ADDING}[counting]
    return {
        "kind": _kind_chosen_in(form),
        "values": values,
        "choice_errors": form.choice_errors(),
        "length_address": reverse("length"),
        "seat_counts": [str(count) for count in SEAT_COUNTS],
        "presets": [
            (key, wording.PRESET_NAMES[key], preset, STOCK_BOARDS[preset.board], _lengths(preset))
            for key, preset in PRESETS.items()
        ],
        **_boards(browser, values["board"]),
        **_question_sets(browser, form),
    }


def _kind_chosen_in(form: ChoicesForm) -> GameKind:
    if form["questions"].value():
        return GameKind.QUESTIONS
    return GameKind.TACTICS if form["hand"].value() else GameKind.PLAIN


def _boards(browser: str, choice: str) -> dict[str, Any]:
    own = DrawnBoard.objects.drawn_by(browser)[:OWN_BOARDS]
    drawn = dict.fromkeys([*DrawnBoard.objects.named_in(choice), *own])
    boards = [(name, str(BOARD_NAMES[name]), board) for name, board in STOCK_BOARDS.items()]
    boards += [(one.code, one.name, one.board) for one in drawn]
    return {"boards": boards, "has_more_boards": len(own) == OWN_BOARDS}


def _question_sets(browser: str, form: ChoicesForm) -> dict[str, Any]:
    """Offer the chosen set, the browser's latest sets and the stock ones."""
    offered = question_sets.offered_to(browser)
    own = [one for one in offered if not one.is_stock]
    sets = own[:OWN_SETS] + [one for one in offered if one.is_stock]
    if isinstance(form, RematchForm) and form.size_of_same_questions:
        title = gettext("The same questions")
        sets.insert(0, question_sets.OfferedSet(SAME_QUESTIONS, title, form.size_of_same_questions))
    chosen = question_sets.find(form["questions"].value() or "") or sets[0]
    if chosen not in sets:
        sets.insert(0, chosen)
    return {"sets": sets, "chosen_set": chosen.key, "has_more_sets": len(own) > OWN_SETS}


@never_cache
@require_safe
def length(request: HttpRequest) -> HttpResponse:
    """Render a line that says how long the chosen game takes, or why it cannot be played.

    A board takes a moment to solve for Tactics. Until then the line has no minutes, and the page
    asks again.
    """
    after = request.GET.get("after")  # The game whose rematch is being chosen, if any.
    form = (
        RematchForm(request.GET, game_or_404(request, after)) if after else ChoicesForm(request.GET)
    )
    if not form.is_valid():
        return render(request, "play/choices/length.html", {"errors": form.choice_errors()})
    rules, board, counting, *_ = form.setup
    context = {
        "name": wording.describe(rules, board, form.cleaned_data["counting"]),
        "minutes": wording.minutes(rules, counting),
    }
    return render(request, "play/choices/length.html", context)


def _lengths(preset: Preset) -> list[tuple[str, str]]:
    return [
        (str(seats), wording.minutes(preset.rules(seats), preset.counting)) for seats in SEAT_COUNTS
    ]
