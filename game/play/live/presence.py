"""Who has a game open, in this process and in others."""

import asyncio
from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

SPECTATOR: Final = 0  # A socket that holds no seat is counted under this number.
MAX_SPECTATORS: Final = 200
MAX_SOCKETS_PER_SEAT: Final = 20

# A process repeats its presence at every check. One that was killed drops out after this long.
EXPIRY_SECONDS: Final = 6.5


class Presence(NamedTuple):
    """The sockets at one game. A seat is listed once for each socket that holds it."""

    connected: Sequence[int] = ()
    in_view: Sequence[int] = ()
    sets_pace: bool = False  # Whether some page reports which moves it has animated.

    @classmethod
    def combined(cls, parts: Iterable["Presence"]) -> "Presence":
        parts = list(parts)
        return cls(
            [seat for part in parts for seat in part.connected],
            [seat for part in parts for seat in part.in_view],
            any(part.sets_pace for part in parts),
        )

    @property
    def online(self) -> set[int]:
        return set(self.connected) - {SPECTATOR}

    def is_full(self, seat: int) -> bool:
        limit = MAX_SPECTATORS if seat == SPECTATOR else MAX_SOCKETS_PER_SEAT
        return self.connected.count(seat) >= limit


class RemotePresence:
    """The presence that each other process last reported for each of its games."""

    def __init__(self) -> None:
        self._reports: dict[str, dict[str, tuple[Presence, float]]] = {}

    def record(self, code: str, process: str, presence: Presence) -> bool:
        """Return whether that process is new to the game."""
        reports = self._reports.setdefault(code, {})
        known = reports.pop(process, None)
        if presence.connected:
            reports[process] = (presence, now())
        return bool(presence.connected) and known is None

    def at(self, code: str, since: float) -> Presence:
        """Reports from before `since` are left out: we may have missed their sockets closing."""
        reports = self._reports.get(code, {}).values()
        return Presence.combined(presence for presence, heard in reports if heard >= since)

    def expire(self) -> set[str]:
        """Forget the processes that have gone silent, and return the codes of their games."""
        oldest, affected = now() - EXPIRY_SECONDS, set()
        for code, reports in list(self._reports.items()):
            for process in [name for name, (_, heard) in reports.items() if heard < oldest]:
                del reports[process]
                affected.add(code)
            if not reports:
                del self._reports[code]
        return affected

    def seats_online(self) -> set[tuple[str, int]]:
        return {(code, seat) for code in self._reports for seat in self.at(code, since=0).online}


def now() -> float:
    return asyncio.get_running_loop().time()
