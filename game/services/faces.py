"""How often each face has come up on this server.

The totals are kept in one row, and brought up to date now and then and when somebody looks. So a
move costs nothing more, and a look reads only the latest moves.
"""

from collections import Counter
from datetime import timedelta
from typing import Final, NamedTuple

from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from game.models import FaceCounts, Move, Player, dice_of

MOVES_PER_STEP: Final = 100_000  # This keeps each query short, and saves progress as it goes.
# PostgreSQL may commit a move after one with a higher id, so recent ones are counted but not saved.
SETTLING: Final = timedelta(minutes=1)


class Faces(NamedTuple):
    people: Counter[str]
    robots: Counter[str]


def count_faces() -> Faces:
    old = Move.objects.filter(created_at__lt=timezone.now() - SETTLING).order_by("pk")
    while True:
        stored, _ = FaceCounts.objects.get_or_create(pk=1)
        totals = Faces(Counter(stored.people), Counter(stored.robots))
        new = Move.objects.filter(pk__gt=stored.last_move)
        step = old.filter(pk__gt=stored.last_move).values("pk")[:MOVES_PER_STEP]
        settled = step.aggregate(last=Max("pk"))["last"]
        _add(totals, new.filter(pk__lte=settled) if settled else new)
        if not settled:
            return totals
        # Compare-and-swap: if several processes count at once, only one update succeeds.
        unchanged = FaceCounts.objects.filter(pk=1, last_move=stored.last_move)
        unchanged.update(last_move=settled, people=totals.people, robots=totals.robots)


def _add(totals: Faces, moves: QuerySet[Move]) -> None:
    robots = Player.objects.filter(game=OuterRef("game"), seat=OuterRef("seat"), is_computer=True)
    throws = moves.annotate(robot=Q(by_stand_in=True) | Q(Exists(robots))).order_by()
    for robot, die1, die2, count in throws.values_list("robot", "die1", "die2").annotate(
        count=Count("*")
    ):
        for face in dice_of(die1, die2):
            (totals.robots if robot else totals.people)[str(face)] += count
