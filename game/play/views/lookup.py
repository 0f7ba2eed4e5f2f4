"""Finding the game that an address names."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.common.codes import read_code
from game.common.problems import NotFound
from game.models import Game
from game.play import records, supervision
from game.play.records import Record


def game_or_404(request: HttpRequest, code: str) -> Record:
    """Every view finds its game here, so none of them can show a class's game to a stranger."""
    known = read_code(code)
    game = records.load([known])[0] if known else None
    if game is None and known and Game.objects.existing().filter(code=known).exists():
        raise NotFound(
            _("That game is damaged"),
            _("Its moves cannot be read. Whoever runs this site may have a backup."),
        )
    if game is None:
        raise _no_such_game()
    if not supervision.may_see(game, request.COOKIES):
        raise NotFound(
            _("That game belongs to a class"),
            _("Only its pupils and its teacher can see it. To join, use the class's code."),
        )
    return game


@require_safe
def without_tail(request: HttpRequest, kind: str, code: str) -> HttpResponse:
    """Redirect a link to which a chat app has added the bracket or comma that followed it."""
    known = read_code(code)
    if known is None:
        raise _no_such_game()
    return redirect({"g": "game", "seat": "seat", "b": "board"}[kind], known)


def _no_such_game() -> NotFound:
    return NotFound(
        _("We can't find that game"),
        _("The link may be cut short, or the game was deleted. Ask for the link again."),
    )
