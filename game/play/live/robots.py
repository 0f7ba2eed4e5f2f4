"""When Robot throws. Its moves then take the same path as anybody's.

Pages report when they have animated a move, so Robot keeps their pace without knowing their timing.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Final

from game.common.errors import RefusedError
from game.play.live.audience import Audience

# These are all in seconds.
THINKING: Final = 0.45
UNWATCHED: Final = 1.0  # The extra pause when there is no page to wait for.
LONGEST_WAIT: Final = 5.0  # For a page that has stalled. The slowest move is animated in four.

Roll = Callable[[int, int], Awaitable[None]]  # It takes the seat, and the number of the last move.


class Robots:
    """The robots of one room. They keep no reference to it, so a closed room is freed at once."""

    def __init__(self) -> None:
        self._playing: asyncio.Task[None] | None = None
        self._pages_changed: asyncio.Event | None = None

    def wake(self, audience: Audience, roll: Roll) -> None:
        """If it is a robot's turn, play as soon as the pages are ready."""
        if self._pages_changed:
            self._pages_changed.set()
        if audience.game.robot_on_turn and (self._playing is None or self._playing.done()):
            self._playing = asyncio.create_task(self._play(audience, roll))

    def stop(self) -> None:
        if self._playing:
            self._playing.cancel()
            self._playing = None

    async def _play(self, audience: Audience, roll: Roll) -> None:
        while seat := (game := audience.game).robot_on_turn:
            await self._wait_for_pages(audience)
            with suppress(RefusedError):  # Another process was first, or the loop tries again.
                await roll(seat, game.last)

    async def _wait_for_pages(self, audience: Audience) -> None:
        if _pages_are_ready(audience) is None:
            await asyncio.sleep(UNWATCHED)  # A page may be about to connect.
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_WAIT):
                while _pages_are_ready(audience) is False:
                    self._pages_changed = asyncio.Event()
                    await self._pages_changed.wait()
        await asyncio.sleep(THINKING * audience.game.kind.robot_slowness)


def _pages_are_ready(audience: Audience) -> bool | None:
    """Whether every page in view has shown the latest move, or None if there is no such page.

    Spectators do not set the pace while a player or the big screen does. If the only pages are
    on another process, that process's robots make the move.
    """
    game = audience.game
    pages = [socket for socket in audience.sockets if socket.shown is not None]
    if not pages:
        return False if audience.presence.sets_pace else None
    own = [
        page for page in pages if game.seats_of(page.browser) or game.is_big_screen(page.browser)
    ]
    return all((page.shown or 0) >= game.last for page in own or pages)
