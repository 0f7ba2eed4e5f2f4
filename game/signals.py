from enum import StrEnum
from typing import Final

from django.dispatch import Signal


class Occasion(StrEnum):
    JOINED = "joined"
    TURN = "turn"
    REMATCH = "rematch"


# A game has news for the people in some of its seats. Receivers get `code`, `seats` and
# `occasion`. It is sent after the commit, also from the event loop, so they must never block.
players_wanted: Final = Signal()
