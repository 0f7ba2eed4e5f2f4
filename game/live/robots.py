"""When Robot throws. What it throws is decided like anybody's roll.

Pages say when they have acted out a move, so Robot keeps their pace without knowing their timings.
"""

import asyncio
from contextlib import suppress
from typing import Final, Protocol

from game.errors import RefusedError
from game.records import Record

# Seconds.
THINKING: Final = 0.45
UNWATCHED: Final = 1.0  # With no page to wait for.
LONGEST_WAIT: Final = 5.0  # For a page that has stalled. The slowest move is acted out in four.


class Table(Protocol):
    @property
    def game(self) -> Record: ...

    @property
    def pages_are_ready(self) -> bool | None:
        """Whether every page in view has shown the latest move. None if there is no such page."""

    async def roll_for_robot(self, seat: int, after: int) -> None: ...


class Robots:
    """They keep no hold on their table, so that a closed room is freed at once."""

    def __init__(self) -> None:
        self._playing: asyncio.Task[None] | None = None
        self._nudged: asyncio.Event | None = None

    def wake(self, table: Table) -> None:
        """Play, if it is a robot's turn, as soon as the pages are ready."""
        if self._nudged:
            self._nudged.set()
        if table.game.robot_on_turn and (self._playing is None or self._playing.done()):
            self._playing = asyncio.create_task(self._play(table))

    def rest(self) -> None:
        if self._playing:
            self._playing.cancel()
            self._playing = None

    async def _play(self, table: Table) -> None:
        while seat := (game := table.game).robot_on_turn:
            await self._pause(table)
            with suppress(RefusedError):  # Somebody else was first, or we try again.
                await table.roll_for_robot(seat, game.last)

    async def _pause(self, table: Table) -> None:
        if table.pages_are_ready is None:
            await asyncio.sleep(UNWATCHED)  # A page may be about to connect.
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_WAIT):
                while table.pages_are_ready is False:
                    self._nudged = asyncio.Event()
                    await self._nudged.wait()
        await asyncio.sleep(THINKING)
