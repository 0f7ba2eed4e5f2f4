"""Where a game's board and questions came from. It has its own copy, so they may be gone."""

from typing import Final

from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.boards.wording import BOARD_NAMES
from game.models import DrawnBoard, Game
from game.questions.choices import STOCK_SETS
from game.questions.models import QuestionSet, questions_of

SETS_LINKED: Final = 3  # Several teachers may have saved the same questions.


def board_of(request: HttpRequest, game: Game) -> str:
    if game.board_choice in BOARD_NAMES:
        return str(BOARD_NAMES[game.board_choice])
    drawn = DrawnBoard.objects.filter(code=game.board_choice).first()
    if drawn is None:
        return _("Drawn board, since deleted")
    if request.user.has_perm("game.view_drawnboard"):
        return _link(reverse("admin:game_drawnboard_change", args=[drawn.pk]), drawn.name)
    return _link(drawn.get_absolute_url(), drawn.name)


def questions_in(request: HttpRequest, game: Game) -> str:
    """Name a stock set, link to a teacher's for those who may see it, or else give the size."""
    if not game.deck_id:
        return ""
    questions = questions_of(game.deck_id)
    for title, stock_questions in STOCK_SETS.values():
        if stock_questions() == questions:
            return _(title)
    sets = QuestionSet.objects.summaries().filter(deck=game.deck_id).order_by("pk")[:SETS_LINKED]
    if request.user.has_perm("questions.view_questionset") and sets:
        page = "admin:questions_questionset_change"
        links = ([_link(reverse(page, args=[one.pk]), one.title)] for one in sets)
        return format_html_join(", ", "{}", links)
    count = len(questions)
    return ngettext("%(count)d question", "%(count)d questions", count) % {"count": count}


def _link(url: str, words: str) -> str:
    return format_html('<a href="{}"><bdi>{}</bdi></a>', url, words)
