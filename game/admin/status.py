"""A game's status as the host sees it. A cancelled invitation is stored as one that is waiting."""

from typing import Final

from django.db.models import Case, Exists, F, OuterRef, Q, Value, When
from django.utils.translation import gettext_lazy as _

from game.models import Player, Status

CANCELLED: Final = "cancelled"
STATUS_NAMES: Final = {**dict(Status.choices), CANCELLED: _("Cancelled")}


def shown_status() -> Case:
    """An annotation for games. It is `Record.is_cancelled` in SQL."""
    people = Player.objects.filter(game=OuterRef("pk"), is_computer=False, has_left=False)
    is_cancelled = Q(status=Status.WAITING, screen="") & ~Exists(people)
    return Case(When(is_cancelled, then=Value(CANCELLED)), default=F("status"))
