"""The limit on how often a seat may react."""

from collections import deque
from typing import Final

from game.play.live.presence import now

REACTIONS_IN_A_ROW: Final = 3
REACTION_SECONDS: Final = 6


class ReactionLimit:
    def __init__(self) -> None:
        self._latest: dict[int, deque[float]] = {}

    def allows(self, seat: int) -> bool:
        """Count one more reaction from a seat, unless that would be too many."""
        times = self._latest.setdefault(seat, deque(maxlen=REACTIONS_IN_A_ROW))
        if len(times) == times.maxlen and now() - times[0] < REACTION_SECONDS:
            return False
        times.append(now())
        return True
