"""How often each face has come up on this server.

The totals are kept in one row and brought up to date when somebody looks, so a move costs nothing
more, and a look reads only the moves since the last one.
"""

from collections import Counter
from datetime import timedelta
from typing import Final, NamedTuple

from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from game.models import FaceCounts, Move, Player, dice_of

MOVES_PER_LOOK: Final = 100_000
# PostgreSQL may commit a move after one with a higher id, so recent ones are counted but not kept.
SETTLING: Final = timedelta(minutes=1)


class Faces(NamedTuple):
    people: Counter[str]
    robots: Counter[str]


def count_faces() -> Faces:
    kept, _ = FaceCounts.objects.get_or_create(pk=1)
    totals = Faces(Counter(kept.people), Counter(kept.robots))
    first = Move.objects.filter(pk__gt=kept.last_move).order_by("pk").values_list("pk", flat=True)
    if (start := first.first()) is None:
        return totals
    new = Move.objects.filter(pk__range=(start, start + MOVES_PER_LOOK))
    old = new.filter(created_at__lt=timezone.now() - SETTLING)
    if settled := old.aggregate(last=Max("pk"))["last"]:
        _add(totals, new.filter(pk__lte=settled))
        # Of two who look at once, one finds the row as they read it.
        unchanged = FaceCounts.objects.filter(pk=1, last_move=kept.last_move)
        unchanged.update(last_move=settled, people=totals.people, robots=totals.robots)
    _add(totals, new.filter(pk__gt=settled or 0))
    return totals


def _add(totals: Faces, moves: QuerySet[Move]) -> None:
    robots = Player.objects.filter(game=OuterRef("game"), seat=OuterRef("seat"), is_computer=True)
    throws = moves.annotate(robot=Q(by_stand_in=True) | Q(Exists(robots))).order_by()
    for robot, die1, die2, count in throws.values_list("robot", "die1", "die2").annotate(
        count=Count("*")
    ):
        for face in dice_of(die1, die2):
            (totals.robots if robot else totals.people)[str(face)] += count
