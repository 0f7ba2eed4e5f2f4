"""Who has a game open in other processes."""

import time
from collections.abc import Sequence
from typing import Final

SPECTATOR: Final = 0

# A process repeats its count at every check. One that was killed drops out after this long.
REPORT_SECONDS: Final = 7

# How many sockets there are of spectators, of seat 1 and of seat 2, in that order.
Headcount = Sequence[int]


class Peers:
    def __init__(self) -> None:
        self._reports: dict[str, tuple[Headcount, float]] = {}

    def __bool__(self) -> bool:
        return bool(self._reports)

    def hear(self, process: str, headcount: Headcount) -> bool:
        """Note a process's report, and say whether that process is a newcomer."""
        known = self._reports.pop(process, None)
        if not any(headcount):
            return False
        self._reports[process] = (headcount, time.monotonic())
        return known is None

    def forget_the_silent(self) -> None:
        oldest = time.monotonic() - REPORT_SECONDS
        self._reports = {
            process: report for process, report in self._reports.items() if report[1] > oldest
        }

    def count(self, seat: int) -> int:
        return sum(headcount[seat] for headcount, _ in self._reports.values())
