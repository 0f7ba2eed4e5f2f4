"""All the rooms of this process: it opens them, brings them broadcasts, and checks on them."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from contextvars import Context
from functools import lru_cache
from typing import Any, Final

from asgiref.sync import async_to_sync

from game import records
from game.errors import RefusedError
from game.live.channel import Channel
from game.live.room import Room, Socket, load
from game.live.tuning import Batched
from game.protocol import Close
from game.records import Record

logger = logging.getLogger(__name__)

# No layer promises delivery, so every open game is compared with the database this often.
CHECK_SECONDS: Final = 3
ROOMS_PER_QUERY: Final = 100
ROLL_CALL_SECONDS: Final = 0.1
EVERY_GAME: Final = "all"  # In place of a code: the group that every process joins.

read_stamps: Final = Batched(records.stamps)


class Hub:
    def __init__(self) -> None:
        self.rooms: dict[str, Room] = {}
        self._channel = Channel()
        self._channel.subscribe(EVERY_GAME)
        self._tasks: set[asyncio.Task[None]] = set()
        for duty in (self._channel.run_errands, self._listen, self._check_every_room):
            self._start(self._forever(duty))

    async def enter(self, code: str, socket: Socket) -> Room | None:
        """Put a socket in its game's room, or dismiss it if there is no such game."""
        known = self.rooms[code].game.last if code in self.rooms else 0
        game = await load(code)  # Always, because the socket's seat may be a moment old.
        if game is None:
            await socket.dismiss(Close.NO_SUCH_GAME)
            return None
        room = self._open(game)
        await room.adopt(game, known)
        await room.admit(socket)
        return room

    async def leave(self, room: Room, socket: Socket) -> None:
        await room.release(socket)
        self._close_if_empty(room)

    async def who_is_online(self, game: Record) -> list[int]:
        """If no socket of the game is here, the other processes get a moment to answer."""
        room = self._open(game)
        try:
            if not room.sockets and self._channel.reaches_other_processes:
                self._channel.publish(game.code, {"type": "game.roll_call"})
                await asyncio.sleep(ROLL_CALL_SECONDS)
            return room.online
        finally:
            self._close_if_empty(room)

    def _open(self, game: Record) -> Room:
        if game.code not in self.rooms:
            self.rooms[game.code] = Room(game, self._channel.publish)
            self._channel.subscribe(game.code)
        return self.rooms[game.code]

    def _close_if_empty(self, room: Room) -> None:
        code = room.game.code
        if not room.sockets and self.rooms.get(code) is room:
            del self.rooms[code]
            self._channel.unsubscribe(code)

    async def _listen(self) -> None:
        async for message in self._channel.messages():
            if message["code"] == EVERY_GAME:
                for code in message["headcounts"].keys() & self.rooms.keys():
                    headcount = message["headcounts"][code]
                    await self.rooms[code].hear_headcount(message["process"], headcount)
            elif room := self.rooms.get(message["code"]):
                await room.hear(message)
                if room.is_behind(message):
                    self._start(self._reload(room))
            else:
                self._channel.unsubscribe(message["code"])  # In case an outage lost our first try.

    async def _check_every_room(self) -> None:
        """A few rooms at a time, spread over the period, so that no move waits behind it."""
        rooms = list(self.rooms.values())
        rounds = math.ceil(len(rooms) / ROOMS_PER_QUERY) or 1
        for first in range(rounds):
            await asyncio.sleep(CHECK_SECONDS / rounds)
            self._start(self._check([room for room in rooms[first::rounds] if room.sockets]))

    async def _check(self, rooms: list[Room]) -> None:
        if not rooms:
            return
        headcounts = {room.game.code: await room.take_census() for room in rooms}
        for code in (EVERY_GAME, *headcounts):
            self._channel.subscribe(code)  # Membership of a group can lapse.
        # One message for many rooms. One each would queue ahead of the moves.
        self._channel.publish(EVERY_GAME, {"type": "game.census", "headcounts": headcounts})
        with suppress(RefusedError):
            stamps = await read_stamps.each([room.game.code for room in rooms])
            for room, stamp in zip(rooms, stamps, strict=True):
                if stamp != room.game.stamp:
                    self._start(self._reload(room))

    @staticmethod
    async def _reload(room: Room) -> None:
        with suppress(RefusedError):  # The next check tries again.
            await room.reload()

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        # In a context of its own, so that it keeps nothing of the request that started the hub.
        task = asyncio.create_task(work, context=Context())
        self._tasks.add(task)  # The loop alone does not keep a task alive.
        task.add_done_callback(self._tasks.discard)

    @staticmethod
    async def _forever(duty: Callable[[], Awaitable[None]]) -> None:
        while True:
            try:
                await duty()
            except Exception:
                logger.exception("A background duty failed, and starts again")
                await asyncio.sleep(1)


def hub() -> Hub:
    """This process's hub. Daphne has no start-up event, so the first caller starts it."""
    return _hub_of(asyncio.get_running_loop())


def online_seats(game: Record) -> list[int]:
    """For views, which run in threads of their own."""

    async def ask() -> list[int]:
        return await hub().who_is_online(game)

    return async_to_sync(ask)()


@lru_cache(maxsize=1)  # A server has one loop for life. Tests may bring another.
def _hub_of(_loop: asyncio.AbstractEventLoop) -> Hub:
    return Hub()
