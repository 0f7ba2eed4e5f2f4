"""Judging and saving the boards that people draw."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from typing import Final

from django.db import transaction
from django.utils import timezone

from game.core.board import Board, InvalidBoardError
from game.core.lengths import check_playable
from game.core.rules import DICE_COUNTS, FINISHES, Rules
from game.models import DrawnBoard
from game.services.limits import check_allowance

# Whoever waits for the solver holds one of the few threads that render pages.
LONGEST_LINE: Final = 3

_solver: Final = threading.Lock()
_line: Final = threading.BoundedSemaphore(LONGEST_LINE)


class SolverBusyError(Exception):
    """Other boards are being solved. Nothing has changed, and trying again is enough."""


@contextmanager
def solving(*, wait: bool) -> Iterator[None]:
    """Anybody can send any number of unsaved boards, so a process works on one at a time."""
    with _holding(_line, wait=False), _holding(_solver, wait=wait):
        yield


def first_playable(board: Board) -> Rules:
    """The rules nearest to the kata's that work. If none does, it raises the kata's objection."""
    objections = []
    for dice, finish in product(DICE_COUNTS, FINISHES):
        rules = Rules(dice=dice, finish=finish, board=board)
        try:
            check_playable(rules)
        except InvalidBoardError as error:
            objections.append(error)
        else:
            return rules
    raise objections[0]


def save_board(board: Board, browser: str, creator: str) -> DrawnBoard:
    """Saving the same drawing again gives the same link, and keeps it from being pruned."""
    with solving(wait=True):
        first_playable(board)
    drawing = {"side": board.side, "jumps": [list(pair) for pair in board.pairs]}
    with transaction.atomic():
        check_allowance(DrawnBoard.objects.all(), creator)
        drawn = DrawnBoard.objects.filter(browser=browser, **drawing).first()
        drawn = drawn or DrawnBoard(browser=browser, **drawing)
        drawn.creator, drawn.created_at = creator, timezone.now()
        drawn.save()
    return drawn


@contextmanager
def _holding(lock: "threading.Lock | threading.Semaphore", *, wait: bool) -> Iterator[None]:
    if not lock.acquire(blocking=wait):
        raise SolverBusyError
    try:
        yield
    finally:
        lock.release()
