"""Checking, saving, renaming and dropping the boards that people draw."""

from itertools import product
from typing import Final

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy

from game.common.limits import check_allowance
from game.common.names import fold
from game.core.board import Board, InvalidBoardError
from game.core.lengths import check_playable
from game.core.rules import DICE_COUNTS, FINISHES, Rules
from game.desk.models import owner_of
from game.models import DrawnBoard

TOO_MANY_BOARDS: Final = gettext_lazy("That's a lot of new boards! Wait a minute, then try again.")


def first_playable(board: Board) -> Rules:
    """Return the first dice and finish under which a game on this board can end.

    The kata's rules are tried first. If no rules work, their `InvalidBoardError` is raised.
    """
    errors = []
    for dice, finish in product(DICE_COUNTS, FINISHES):
        rules = Rules(dice=dice, finish=finish, board=board)
        try:
            check_playable(rules)
        except InvalidBoardError as error:
            errors.append(error)
        else:
            return rules
    raise errors[0]


def save_board(board: Board, browser: str, creator: str, title: str = "") -> DrawnBoard:
    """Saving the same drawing again gives the same link, and postpones its pruning."""
    first_playable(board)
    drawing = {"side": board.side, "jumps": [list(pair) for pair in board.pairs]}
    with transaction.atomic():
        owner = owner_of(browser)
        check_allowance(DrawnBoard.objects.all(), creator, TOO_MANY_BOARDS)
        drawn = DrawnBoard.objects.filter(browser=owner, **drawing).first()
        drawn = drawn or DrawnBoard(browser=owner, **drawing)
        drawn.creator, drawn.created_at = creator, timezone.now()
        drawn.used_at = drawn.created_at
        drawn.title = title or drawn.title
        drawn.save()
    return drawn


def rename_board(drawn: DrawnBoard, title: str) -> None:
    DrawnBoard.objects.filter(pk=drawn.pk).update(title=title, search_title=fold(title))


def drop_board(drawn: DrawnBoard) -> None:
    """Take the board off its author's list.

    The row stays, because other people may have its link. `prune` deletes it when no game uses it.
    """
    DrawnBoard.objects.filter(pk=drawn.pk).update(browser="")
