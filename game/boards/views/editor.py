"""The board editor: its page, its preview, and saving a drawing."""

import json
from http import HTTPStatus
from typing import Any, Final

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import path, reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.boards import wording
from game.boards.drawing.art import art_for
from game.boards.forms import DrawingForm, TitleForm
from game.boards.jumps import LONGEST_TEXT, write_jumps
from game.boards.services import save_board
from game.boards.views.boards import figures_of, no_such_board
from game.common import addresses, lanes
from game.common.errors import RefusedError
from game.common.fields import LONGEST_READ
from game.common.identity import identified
from game.common.problems import over_the_limit
from game.core.board import JUMPS_PER_SIDE, SIDES, Board, InvalidBoardError
from game.core.stock import STOCK_BOARDS
from game.models import DrawnBoard

BLANK: Final = Board(side=7)


@lanes.use(lanes.SOLVING, when=lanes.is_post)
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@identified
def draw(request: HttpRequest, browser: str) -> HttpResponse:
    if request.method == "POST":
        return _save(request, browser)
    if "side" in request.GET:  # The editor keeps its drawing in the address.
        return _editor(request, DrawingForm(request.GET, auto_id="%s"))
    board = STOCK_BOARDS.get(request.GET.get("from", ""), BLANK)
    if "from" in request.GET and board is BLANK:
        drawn = DrawnBoard.objects.named_in(request.GET["from"]).first()
        if drawn is None:
            return no_such_board(request)
        drawn.note_use()
        board = drawn.board
    drawing = {"side": board.side, "jumps": write_jumps(board.pairs)}
    return _editor(request, DrawingForm(drawing, auto_id="%s"))


@lanes.use(lanes.SOLVING, latest_only=True)
@never_cache
@require_safe
def preview(request: HttpRequest) -> HttpResponse:
    """Answer the editor's script with a drawing's jumps, art and figures."""
    form, art, context = DrawingForm(request.GET), "", {}
    if board := form.paintable_board:
        art = render_to_string("boards/art.svg", {"art": art_for(board), "side": board.side})
    if form.is_valid() and form.board:
        try:
            context = figures_of(form.board)
        except InvalidBoardError as error:
            form.add_board_error(error)
    verdict = render_to_string("boards/verdict.html", {"form": form, **context})
    return JsonResponse({**_as_read(form), "art": art, "verdict": verdict})


def _save(request: HttpRequest, browser: str) -> HttpResponse:
    form, title_form = DrawingForm(request.POST, auto_id="%s"), TitleForm(request.POST)
    if form.is_valid() and form.board and title_form.is_valid():
        creator, title = addresses.address_key(request), title_form.cleaned_data["title"]
        try:
            return redirect(save_board(form.board, browser, creator, title))
        except InvalidBoardError as error:
            form.add_board_error(error)
        except RefusedError as refusal:
            return over_the_limit(_editor(request, form, advice=str(refusal)), refusal)
    return _editor(request, form, HTTPStatus.BAD_REQUEST)


def _editor(
    request: HttpRequest, form: DrawingForm, status: int = HTTPStatus.OK, advice: str = ""
) -> HttpResponse:
    form.is_valid()  # Even an invalid drawing is shown, as far as it can be read.
    side = form.cleaned_data.get("side", BLANK.side)
    title_form = TitleForm(request.POST or request.GET)
    query = {
        "side": side,
        "jumps": form.data.get("jumps", "").replace("\r\n", "\n")[: LONGEST_TEXT + 1],
        "title": title_form.data.get("title", "")[:LONGEST_READ],
    }
    context = {
        # After a refusal the page moves to this address, so that a reload does not post again.
        "here": reverse("draw", query=query) if request.method == "POST" else "",
        "form": form,
        "title_form": title_form,
        "advice": advice,
        "side": side,
        "sides": SIDES,
        "stock_boards": [
            (key, wording.BOARD_NAMES[key], board, json.dumps(board.pairs))
            for key, board in STOCK_BOARDS.items()
        ],
        "drawing": {**_as_read(form), "jumps_per_side": JUMPS_PER_SIDE},
    }
    return render(request, "boards/editor.html", context, status=status)


def _as_read(form: DrawingForm) -> dict[str, Any]:
    return {
        "jumps": form.cleaned_data.get("jumps"),
        "readable": form.readable_jumps,
        "at_fault": form.squares_at_fault,
    }


urlpatterns = [
    path("boards/", draw, name="draw"),
    path("boards/preview/", preview, name="preview_board"),
]
