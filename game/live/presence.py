"""Who has a game open, in this process and in others."""

import asyncio
from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

SPECTATOR: Final = 0  # In place of a seat.
MAX_SPECTATORS: Final = 200
MAX_SOCKETS_PER_SEAT: Final = 20

# A process repeats its reports at every check. One that was killed drops out after this long.
REPORT_SECONDS: Final = 6.5


class Report(NamedTuple):
    """One process's sockets at one game. A seat is listed once for each socket that holds it."""

    connected: Sequence[int] = ()
    in_view: Sequence[int] = ()
    sets_pace: bool = False  # Whether a page there says which moves it has acted out.


class Attendance(NamedTuple):
    """The seats of one game, across all processes."""

    online: list[int]
    in_view: list[int]


class Presence:
    def __init__(self) -> None:
        self.here = Report()
        self._elsewhere: dict[str, tuple[Report, float]] = {}

    @property
    def attendance(self) -> Attendance:
        reports = self._reports()
        return Attendance(
            sorted({seat for report in reports for seat in report.connected} - {SPECTATOR}),
            sorted({seat for report in reports for seat in report.in_view} - {SPECTATOR}),
        )

    @property
    def is_paced_elsewhere(self) -> bool:
        return any(report.sets_pace for report, _ in self._elsewhere.values())

    def is_full(self, seat: int) -> bool:
        sockets = sum(report.connected.count(seat) for report in self._reports())
        return sockets >= (MAX_SPECTATORS if seat == SPECTATOR else MAX_SOCKETS_PER_SEAT)

    def count(self, sockets: Iterable[tuple[list[int], bool]], sets_pace: bool) -> None:
        """Take the seats of each socket here, and whether its page is in view."""
        held = [(seat, in_view) for seats, in_view in sockets for seat in seats or [SPECTATOR]]
        watching = [seat for seat, in_view in held if in_view]
        self.here = Report([seat for seat, _ in held], watching, sets_pace)

    def hear(self, process: str, report: Report) -> bool:
        """Note another process's report, and say whether that process is a newcomer."""
        known = self._elsewhere.pop(process, None)
        if not report.connected:
            return False
        self._elsewhere[process] = (report, _now())
        return known is None

    def forget_the_silent(self) -> bool:
        oldest = _now() - REPORT_SECONDS
        silent = [process for process, (_, heard) in self._elsewhere.items() if heard < oldest]
        for process in silent:
            del self._elsewhere[process]
        return bool(silent)

    def _reports(self) -> list[Report]:
        return [self.here, *(report for report, _ in self._elsewhere.values())]


class Crowd:
    """What other processes report of all their games, whether or not those are open here."""

    def __init__(self) -> None:
        self._heard: dict[tuple[str, str], tuple[Report, float]] = {}

    def hear(self, process: str, reports: dict[str, Report]) -> None:
        now = _now()
        self._heard |= {(process, code): (report, now) for code, report in reports.items()}

    def forget_the_silent(self) -> None:
        oldest = _now() - REPORT_SECONDS
        self._heard = {key: heard for key, heard in self._heard.items() if heard[1] > oldest}

    def seats_online(self) -> set[tuple[str, int]]:
        return {
            (code, seat)
            for (_, code), (report, _) in self._heard.items()
            for seat in report.connected
            if seat != SPECTATOR
        }


def _now() -> float:
    return asyncio.get_running_loop().time()
