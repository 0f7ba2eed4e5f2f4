"""The parts of a game's page that only a finished game needs. The page fetches them then."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.common import identity
from game.models import Status
from game.play.records import Record
from game.play.views.lookup import game_or_404

Context = dict[str, Any]


@never_cache
@require_safe
def ending(request: HttpRequest, code: str) -> HttpResponse:
    """The celebration, and the links that go with Play again."""
    context = _finished_game(request, code)
    game: Record = context["game"]
    context["winner"] = game.seat(game.state.winner)
    context["moves"] = game.moves_by(game.state.winner)
    return render(request, "play/ending/ending.html", context)


@never_cache
@require_safe
def review(request: HttpRequest, code: str) -> HttpResponse:
    """The replay, with the analysis that suits the game's kind."""
    context = _finished_game(request, code)
    game: Record = context["game"]
    context |= game.kind.review(game, context["you"])
    return render(request, game.kind.template("review"), context)


def _finished_game(request: HttpRequest, code: str) -> Context:
    game = game_or_404(request, code)
    if game.status is not Status.FINISHED:
        raise Http404
    return {"game": game, "you": game.seats_of(identity.browser_in(request.COOKIES))}
