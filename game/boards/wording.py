"""Boards, their faults and the length of a game on them, in the player's language."""

from typing import Final

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from game.core.board import Fault, InvalidBoardError
from game.models import SURPRISE, DrawnBoard

# What a throw takes on the page: the player's tap, the dice and any jump, and then each square.
SECONDS_PER_THROW: Final = 3.0
SECONDS_PER_SQUARE: Final = {"hopped": 0.15, "counted": 0.9}
SQUARES_PER_DIE: Final = 3.5

BOARD_NAMES: Final = {
    "classic": _("Classic board"),
    "medium": _("Medium board"),
    "small": _("Small board"),
    SURPRISE: _("Surprise board"),
}

_FAULTS: Final = {
    Fault.SIDE: _("A board has from 5 to 10 squares on each side."),
    Fault.NOT_SQUARES: _("Each snake or ladder needs two square numbers."),
    Fault.OFF_THE_BOARD: _("A snake or ladder must start before the goal, and stay on the board."),
    Fault.GOES_NOWHERE: _("A snake or ladder must end on another square."),
    Fault.TWO_STARTS: _("Only one snake or ladder can start on a square."),
    Fault.CHAINED: _("A snake or ladder cannot end where another starts."),
    Fault.TOO_MANY: _("That is too many snakes and ladders for a board of this size."),
    Fault.TRAP: _("A token could get stuck for ever."),
    Fault.TOO_LONG: _("A game would take too long."),
}


def fault_in_words(error: InvalidBoardError) -> str:
    if not error.squares:
        return str(_FAULTS[error.fault])
    where = ngettext("See square %(squares)s.", "See squares %(squares)s.", len(error.squares))
    return f"{_FAULTS[error.fault]} {where % {'squares': ', '.join(map(str, error.squares))}}"


def drawn_board_name(board_choice: str) -> str:
    """Look up a drawn board's name. It is empty for any other board, and for a deleted one."""
    if board_choice in BOARD_NAMES:
        return ""
    drawn = DrawnBoard.objects.filter(code=board_choice).first()
    return drawn.name if drawn else ""


def about_minutes(throws: float, dice: int, counting: str = "", to_decide: float = 0) -> str:
    """Say how long so many throws take, as in "about 3 minutes". `to_decide` is in seconds."""
    per_square = SECONDS_PER_SQUARE["counted" if counting else "hopped"]
    per_throw = SECONDS_PER_THROW + to_decide + per_square * SQUARES_PER_DIE * dice
    count = max(1, round(throws * per_throw / 60))
    return ngettext("about %(count)d minute", "about %(count)d minutes", count) % {"count": count}
