"""When the computer throws. What it throws is decided like anybody's roll."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from typing import Final, Protocol

from game.errors import RefusedError
from game.records import Record

# Seconds. A little longer than the page's animation, so that the last token has landed.
THINKING: Final = 1.9
PER_STEP: Final = 0.16
PER_JUMP: Final = 1.2


class Table(Protocol):
    game: Record

    async def roll(self, seats: Collection[int], after: int) -> None: ...


class Computer:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._playing: asyncio.Task[None] | None = None

    def wake(self) -> None:
        """Play, if it is the computer's turn and it is not playing already."""
        if seat_to_play(self._table.game) and (self._playing is None or self._playing.done()):
            self._playing = asyncio.create_task(self._play())

    def rest(self) -> None:
        if self._playing:
            self._playing.cancel()
            self._playing = None

    async def _play(self) -> None:
        while seat := seat_to_play(game := self._table.game):
            await asyncio.sleep(pause(game))
            with suppress(RefusedError):  # Another process was first, or we try again.
                await self._table.roll([seat], game.last)


def seat_to_play(game: Record) -> int | None:
    turn = game.turn
    return turn if turn and game.seats[turn - 1].is_computer else None


def pause(game: Record) -> float:
    if not game.history:
        return THINKING
    throw = game.history[-1].throw
    return THINKING + PER_STEP * len(throw.steps) + (PER_JUMP if throw.jump else 0)
