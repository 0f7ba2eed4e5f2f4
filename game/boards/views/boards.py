"""Saved boards: each one's page, and the list of those that a browser has drawn."""

from http import HTTPStatus
from typing import Any, Final

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from game.boards import wording
from game.boards.forms import TitleForm
from game.boards.services import drop_board, first_playable, rename_board
from game.common import identity, lanes, problems
from game.common.identity import identified
from game.common.invites import link_to
from game.common.problems import post_only
from game.core.board import Board
from game.core.lengths import figures
from game.desk.models import owner_of
from game.models import DrawnBoard

BOARDS_PER_PAGE: Final = 240
PICTURE_CACHE_SECONDS: Final = 24 * 60 * 60


@lanes.use(lanes.SOLVING)
@never_cache
@require_safe
@identified
def page(request: HttpRequest, browser: str, code: str) -> HttpResponse:
    drawn = DrawnBoard.objects.named_in(code).first()
    if drawn is None:
        return no_such_board(request)
    if code != drawn.code:
        return redirect(drawn)
    drawn.note_use()
    return _page(request, browser, drawn, TitleForm(initial={"title": drawn.title}))


@never_cache
@require_safe
@identified
def yours(request: HttpRequest, browser: str) -> HttpResponse:
    """The list has no pictures, which are slow to paint. Its script fetches those in view."""
    boards = Paginator(DrawnBoard.objects.drawn_by(browser), BOARDS_PER_PAGE)
    return render(
        request, "boards/yours.html", {"boards": boards.get_page(request.GET.get("page"))}
    )


@lanes.use(lanes.SOLVING)
@require_safe
@cache_control(private=True, max_age=PICTURE_CACHE_SECONDS)
def picture(request: HttpRequest, code: str) -> HttpResponse:
    drawn = get_object_or_404(DrawnBoard.objects.named_in(code))
    return render(request, "boards/picture.html", {"drawn": drawn})


@lanes.use(lanes.SOLVING)
@never_cache
@post_only
@identified
def rename(request: HttpRequest, browser: str, code: str) -> HttpResponse:
    drawn = DrawnBoard.objects.named_in(code).first()
    if drawn is None:
        return no_such_board(request)
    if drawn.browser != owner_of(browser):
        raise PermissionDenied
    form = TitleForm(request.POST)
    if not form.is_valid():
        return _page(request, browser, drawn, form, HTTPStatus.BAD_REQUEST)
    rename_board(drawn, form.cleaned_data["title"])
    return redirect(drawn)


@lanes.use(lanes.SOLVING)
@never_cache
@post_only
@identified
def drop(request: HttpRequest, browser: str, code: str) -> HttpResponse:
    drawn = DrawnBoard.objects.named_in(code).first()
    if drawn is None:
        return no_such_board(request)
    if drawn.browser == owner_of(browser):
        drop_board(drawn)
        messages.info(request, _("“%(name)s” is no longer in your boards.") % {"name": drawn.name})
    elif drawn.browser:  # If nobody lists it, this is the same request sent twice.
        raise PermissionDenied
    response = redirect("your_boards")
    usual = identity.last_choices(request)
    if usual.pop("board", None) == drawn.code:  # Or the home page would still offer it.
        identity.remember_choices(response, usual)
    return response


def figures_of(board: Board) -> dict[str, Any]:
    """The context of `boards/figures.html`. Raises `InvalidBoardError` if no rules work."""
    rules = first_playable(board)
    found = figures(rules)
    return {
        "rules": rules,
        "figures": found,
        "first_percent": 100 * found.first_chance,
        "minutes": wording.about_minutes(found.mean_throws, rules.dice),
    }


def no_such_board(request: HttpRequest) -> HttpResponse:
    title = _("We can't find that board")
    advice = _("The link may be cut short, or the board was deleted. Ask for the link again.")
    return problems.explain(request, HTTPStatus.NOT_FOUND, title, advice)


def _page(
    request: HttpRequest,
    browser: str,
    drawn: DrawnBoard,
    title_form: TitleForm,
    status: int = HTTPStatus.OK,
) -> HttpResponse:
    context = {
        "here": drawn.get_absolute_url(),
        "drawn": drawn,
        "is_author": drawn.browser == owner_of(browser),
        "title_form": title_form,
        "link": link_to(request, drawn.get_absolute_url()),
        "name": identity.last_name_used(request),
        **figures_of(drawn.board),
    }
    return render(request, "boards/board.html", context, status=status)


urlpatterns = [
    path("boards/yours/", yours, name="your_boards"),
    path("b/<str:code>/", page, name="board"),
    path("b/<str:code>/picture/", picture, name="board_picture"),
    path("b/<str:code>/title/", rename, name="rename_board"),
    path("b/<str:code>/drop/", drop, name="drop_board"),
]
