from django import db
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game import broadcast
from game.models import Game


@never_cache
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    answers = {
        "database": _database_answers(),
        "channel_layer": broadcast.send("health", {"type": "health"}),
    }
    return JsonResponse(answers, status=200 if all(answers.values()) else 503)


def _database_answers() -> bool:
    try:
        Game.objects.exists()
    except db.Error:
        return False
    return True
