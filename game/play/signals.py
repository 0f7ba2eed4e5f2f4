"""Signals that the services send after a commit. Their receivers must never block."""

from enum import StrEnum
from typing import Final

from django.dispatch import Signal


class Occasion(StrEnum):
    JOINED = "joined"
    TURN = "turn"
    REMATCH = "rematch"


# A game has news for the people in some of its seats. Receivers get `code`, `seats` and
# `occasion`. Rooms send this one too, from the event loop.
players_wanted: Final = Signal()

# Games of some series have been deleted. Receivers get `series`, their codes. Unlike the others,
# this one is sent inside the transaction.
games_deleted: Final = Signal()

# A game has changed in some other way than by a move. Receivers get `code`.
game_changed: Final = Signal()
