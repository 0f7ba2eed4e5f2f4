"""How the dice are thrown, with this server's own counts."""

from collections import Counter
from math import sqrt
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.core.rules import FACES
from game.play.services.faces import count_faces


@never_cache
@require_safe
def fairness(request: HttpRequest) -> HttpResponse:
    people, robots = count_faces()
    return render(request, "play/dice.html", {"people": _table(people), "robots": _table(robots)})


def _table(counts: Counter[str]) -> dict[str, Any]:
    total, share = counts.total(), 1 / len(FACES)
    return {
        "faces": [(face, counts[str(face)]) for face in FACES],
        "total": total,
        "most": max(counts.values(), default=1),
        "expected": round(total * share),
        "spread": round(2 * sqrt(total * share * (1 - share))),  # Two standard deviations.
    }
