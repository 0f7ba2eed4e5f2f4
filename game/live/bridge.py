"""The hub, for views and other threads. With no server in this process, nobody is online."""

from game.broadcast import serving
from game.live.hub import hub
from game.live.presence import Attendance
from game.records import Record


def attendance(game: Record) -> Attendance:
    async def ask() -> Attendance:
        return await hub().attendance(game)

    nobody = Attendance([], [])
    return serving.ask(ask(), nobody) if serving.is_running else nobody


def seats_online() -> set[tuple[str, int]]:
    """Every game's, in all processes, as pairs of a code and a seat."""

    async def ask() -> set[tuple[str, int]]:
        return hub().seats_online()

    return serving.ask(ask(), set()) if serving.is_running else set()


def wake_robots(code: str) -> None:
    """For a change that may have put a robot on turn while no page is open."""

    async def wake() -> None:
        await hub().attend(code)

    if serving.is_running:
        serving.start(wake())
