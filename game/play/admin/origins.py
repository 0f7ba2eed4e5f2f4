"""Where a game's board came from. It has its own copy, so the original may be gone."""

from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from game.boards.wording import BOARD_NAMES
from game.models import DrawnBoard, Game


def board_of(request: HttpRequest, game: Game) -> str:
    if game.board_choice in BOARD_NAMES:
        return str(BOARD_NAMES[game.board_choice])
    drawn = DrawnBoard.objects.filter(code=game.board_choice).first()
    if drawn is None:
        return _("Drawn board, since deleted")
    if request.user.has_perm("game.view_drawnboard"):
        return _link(reverse("admin:game_drawnboard_change", args=[drawn.pk]), drawn.name)
    return _link(drawn.get_absolute_url(), drawn.name)


def _link(url: str, words: str) -> str:
    return format_html('<a href="{}"><bdi>{}</bdi></a>', url, words)
