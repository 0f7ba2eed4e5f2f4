"""What the admin panel calls a game's status and its kind."""

from typing import Final

from django.db.models import Case, Exists, F, OuterRef, Q, Value, When
from django.utils.translation import gettext_lazy as _

from game.models import Finish, Player, Status
from game.play import wording
from game.play.kinds import KINDS, PLAIN

CANCELLED: Final = "cancelled"  # The database stores a cancelled invitation as one that is waiting.
STATUS_NAMES: Final = {**dict(Status.choices), CANCELLED: _("Cancelled")}


def shown_status() -> Case:
    """An annotation for games. It is `Record.is_cancelled` in SQL."""
    people = Player.objects.filter(game=OuterRef("pk"), is_computer=False, has_left=False)
    is_cancelled = Q(status=Status.WAITING, screen="") & ~Exists(people)
    return Case(When(is_cancelled, then=Value(CANCELLED)), default=F("status"))


def kind_name(kind: str, board_choice: str, dice: int, finish: str) -> str:
    """Return the name that players see. It adds the finish where that is a choice and unsaid."""
    name = wording.kind_of_game(board_choice, dice, finish, kind)
    if kind != PLAIN and "finish" not in KINDS[kind].settles and finish == Finish.REACH:
        return f"{name} · {_('no bouncing')}"
    return name
