"""Who has a game open, in this process and in others."""

import time
from collections.abc import Iterable, Sequence
from typing import Final

from game.core.rules import SEATS

SPECTATOR: Final = 0
MAX_SPECTATORS: Final = 200
MAX_SOCKETS_PER_SEAT: Final = 20

# A process repeats its count in every census. One that was killed drops out after this long.
REPORT_SECONDS: Final = 6.5

# How many sockets there are of spectators, of seat 1 and of seat 2, in that order.
Headcount = Sequence[int]


class Presence:
    def __init__(self) -> None:
        self.here: Headcount = [0, 0, 0]
        self._elsewhere: dict[str, tuple[Headcount, float]] = {}

    @property
    def online(self) -> list[int]:
        return [seat for seat in SEATS if self._total(seat)]

    def is_full(self, seat: int) -> bool:
        return self._total(seat) >= (MAX_SPECTATORS if seat == SPECTATOR else MAX_SOCKETS_PER_SEAT)

    def count(self, seats_of_each_socket: Iterable[list[int]]) -> None:
        held = [seat for seats in seats_of_each_socket for seat in seats or [SPECTATOR]]
        self.here = [held.count(seat) for seat in (SPECTATOR, *SEATS)]

    def hear(self, process: str, headcount: Headcount) -> bool:
        """Note another process's report, and say whether that process is a newcomer."""
        known = self._elsewhere.pop(process, None)
        if not any(headcount):
            return False
        self._elsewhere[process] = (headcount, time.monotonic())
        return known is None

    def forget_the_silent(self) -> None:
        oldest = time.monotonic() - REPORT_SECONDS
        self._elsewhere = {
            process: report for process, report in self._elsewhere.items() if report[1] > oldest
        }

    def _total(self, seat: int) -> int:
        return self.here[seat] + sum(headcount[seat] for headcount, _ in self._elsewhere.values())
