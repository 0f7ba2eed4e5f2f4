"""Finding the game that an address names."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from game import records, supervision
from game.codes import read_code
from game.models import Game
from game.records import Record


class NoSuchGame(Http404):
    pass


class DamagedGame(NoSuchGame):
    pass


class SupervisedGame(NoSuchGame):
    pass


def game_or_404(request: HttpRequest, code: str) -> Record:
    """Every view finds its game here, so none of them can show a class's game to a stranger."""
    known = read_code(code)
    game = records.load([known])[0] if known else None
    if game is None:
        raise DamagedGame if known and Game.objects.filter(code=known).exists() else NoSuchGame
    if not supervision.may_see(game, request.COOKIES):
        raise SupervisedGame
    return game


@require_safe
def without_tail(request: HttpRequest, kind: str, code: str) -> HttpResponse:
    """Redirect a link to which a chat app has added the bracket or comma that followed it."""
    known = read_code(code)
    if known is None:
        raise NoSuchGame
    return redirect({"g": "game", "seat": "seat", "b": "board"}[kind], known)
