"""How often each face has come up on this server.

The totals are kept in one row, and brought up to date now and then and when somebody looks. So a
move costs nothing more, and a look reads only the latest moves.
"""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from typing import Final, NamedTuple

from django.db import transaction
from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from game.core.rules import Dice
from game.models import FaceCounts, Move, Player
from game.play.kinds import KINDS

MOVES_ROW: Final = 1
DEALS_ROW: Final = 2
MOVES_PER_STEP: Final = 100_000  # This keeps each query short, and saves progress as it goes.
# PostgreSQL may commit a move after one with a higher id, so recent ones are counted but not saved.
SETTLING: Final = timedelta(minutes=1)


class Faces(NamedTuple):
    people: Counter[str]
    robots: Counter[str]


def count_faces() -> Faces:
    totals = _count_moves()
    for dealt in FaceCounts.objects.filter(pk=DEALS_ROW):
        totals.people.update(dealt.people)
        totals.robots.update(dealt.robots)
    return totals


@transaction.atomic
def count_deal(hands: Sequence[Dice], are_robots: Sequence[bool]) -> None:
    """Count the dice that were thrown for each seat before the first move."""
    stored, _ = FaceCounts.objects.select_for_update().get_or_create(pk=DEALS_ROW)
    for hand, is_robot in zip(hands, are_robots, strict=True):
        counts = stored.robots if is_robot else stored.people
        for face in map(str, hand):
            counts[face] = counts.get(face, 0) + 1
    stored.save()


def _count_moves() -> Faces:
    old = Move.objects.filter(created_at__lt=timezone.now() - SETTLING).order_by("pk")
    while True:
        stored, _ = FaceCounts.objects.get_or_create(pk=MOVES_ROW)
        totals = Faces(Counter(stored.people), Counter(stored.robots))
        new = Move.objects.filter(pk__gt=stored.last_move)
        step = old.filter(pk__gt=stored.last_move).values("pk")[:MOVES_PER_STEP]
        settled = step.aggregate(last=Max("pk"))["last"]
        _add(totals, new.filter(pk__lte=settled) if settled else new)
        if not settled:
            return totals
        # Compare-and-swap: if several processes count at once, only one update succeeds.
        unchanged = FaceCounts.objects.filter(pk=MOVES_ROW, last_move=stored.last_move)
        unchanged.update(last_move=settled, people=totals.people, robots=totals.robots)


def _add(totals: Faces, moves: QuerySet[Move]) -> None:
    robots = Player.objects.filter(game=OuterRef("game"), seat=OuterRef("seat"), is_computer=True)
    throws = moves.annotate(robot=Q(by_stand_in=True) | Q(Exists(robots))).order_by()
    for name, kind in KINDS.items():
        groups = throws.filter(game__kind=name).values_list("robot", *kind.thrown_columns)
        for robot, *faces, count in groups.annotate(count=Count("*")):
            for face in filter(None, faces):
                (totals.robots if robot else totals.people)[str(face)] += count
