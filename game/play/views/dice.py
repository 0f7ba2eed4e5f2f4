"""How the dice are thrown, with this server's own counts."""

from collections import Counter
from math import asin, ceil, floor, pi, sin, sqrt
from typing import Any, Final

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.core.rules import FACES
from game.play.services.faces import count_faces

DEVIATIONS: Final = 3.3
ENOUGH_TO_JUDGE: Final = 300


@never_cache
@require_safe
def fairness(request: HttpRequest) -> HttpResponse:
    people, robots = count_faces()
    return render(request, "play/dice.html", {"people": _table(people), "robots": _table(robots)})


def usual_range(total: int) -> tuple[int, int]:
    """Return the counts between which all the faces of fair dice lie, at least 99 times in 100.

    The margin is taken on the arcsine scale, where it is right for a few dice too.
    """
    middle, margin = asin(sqrt(1 / len(FACES))), DEVIATIONS / (2 * sqrt(total))
    least, most = (
        sin(angle) ** 2 for angle in (max(0, middle - margin), min(pi / 2, middle + margin))
    )
    return floor(total * least), ceil(total * most)


def _table(counts: Counter[str]) -> dict[str, Any]:
    total = counts.total()
    least, most = usual_range(total) if total else (0, 1)
    return {
        "faces": [(face, counts[str(face)]) for face in FACES],
        "total": total,
        "usual": (least, most),
        "longest": max([most, *counts.values()]),
        "are_few": total < ENOUGH_TO_JUDGE,
    }
