"""Boards and their faults, in the player's language."""

from typing import Final

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from game.core.board import Fault, InvalidBoardError
from game.models import SURPRISE, DrawnBoard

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
