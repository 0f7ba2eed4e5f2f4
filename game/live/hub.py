"""All the rooms of this process: it opens them, brings them broadcasts, and checks on them."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from contextvars import Context
from functools import lru_cache
from typing import Any, Final

from django.utils import timezone

from game import broadcast
from game.errors import RefusedError
from game.live.audience import Socket
from game.live.layer import Channel
from game.live.presence import Attendance, Crowd, Report
from game.live.room import Room
from game.live.store import Store
from game.records import Record
from game.services.absence import Sighting

logger = logging.getLogger(__name__)

# No layer promises delivery, so every open game is compared with the database this often.
# The promise is three seconds, and the rest is for reading.
CHECK_SECONDS: Final = 2.5
ROUNDS_PER_CHECK: Final = 10  # Each takes a share of the rooms, so that no move waits behind all.
ANSWER_SECONDS: Final = 0.1
GAMES_PER_LOAD: Final = 50
COUNTING_SECONDS: Final = 600
EVERY_GAME: Final = "all"  # In place of a code: the group that every process joins.


class Hub:
    """Its clock is the event loop's."""

    def __init__(self, store: Store, channel: Channel) -> None:
        self.rooms: dict[str, Room] = {}
        self._store = store
        self._channel = channel
        self._crowd = Crowd()
        self._sightings: list[Sighting] = []
        self._tasks: set[asyncio.Task[None]] = set()
        channel.subscribe(EVERY_GAME)
        for job in (channel.talk, self._listen, self._check_every_room, self._count_faces):
            self._start(self._forever(job))
        self._start(self._wake_robots())

    async def enter(self, code: str) -> Room | None:
        """A game's room, held open until `leave`. None if there is no such game."""
        before = self.rooms[code].game if code in self.rooms else None
        game = await self._store.load(code)  # Always, because a seat may be a moment old.
        if game is None:
            return None
        room = await self._open(game)
        try:
            await room.adopt(game, before)
        except BaseException:
            self._let_go(room)
            raise
        return room

    async def leave(self, room: Room, socket: Socket) -> None:
        seats = room.game.seats_of(socket.browser)
        self._sightings += [Sighting(room.game.id, seat, timezone.now()) for seat in seats]
        try:
            await room.release(socket)
        finally:
            self._let_go(room)

    async def attendance(self, game: Record) -> Attendance:
        """If no socket of the game is here, the other processes get a moment to answer."""
        async with self._visiting(game) as room:
            if not room.audience.sockets and self._channel.reaches_other_processes:
                self._channel.publish(game.code, {"type": "game.who_is_there"})
                await asyncio.sleep(ANSWER_SECONDS)
            return room.audience.attendance

    async def attend(self, code: str) -> None:
        """Open a game's room for as long as its robots need it."""
        with suppress(RefusedError):
            if room := await self.enter(code):
                self._let_go(room)

    def seats_online(self) -> set[tuple[str, int]]:
        """Every game's, in all processes, as pairs of a code and a seat."""
        rooms = self.rooms.items()
        here = {(code, seat) for code, room in rooms for seat in room.audience.attendance.online}
        return here | {one for one in self._crowd.seats_online() if one[0] not in self.rooms}

    # Opening and closing rooms

    async def _open(self, game: Record) -> Room:
        code = game.code
        if code not in self.rooms:
            odds = await self._store.odds(game.rules)
            if code not in self.rooms:
                room = self.rooms[code] = Room(game, odds, self._store, self._channel.publish)
                # Whatever happened between reading the game and subscribing was sent to nobody.
                self._channel.subscribe(code, then=lambda: self._start(self._compare([room])))
        self.rooms[code].guests += 1
        return self.rooms[code]

    @asynccontextmanager
    async def _visiting(self, game: Record) -> AsyncIterator[Room]:
        room = await self._open(game)
        try:
            yield room
        finally:
            self._let_go(room)

    def _let_go(self, room: Room) -> None:
        room.guests -= 1
        self._close_if_done(room)

    def _close_if_done(self, room: Room) -> None:
        code = room.game.code
        if not room.is_needed and self.rooms.get(code) is room:
            room.close()
            del self.rooms[code]
            self._channel.unsubscribe(code)

    async def _wake_robots(self) -> None:
        """Those whose process stopped in the middle of their turns."""
        try:
            codes = await self._store.games_with_robots()
            for first in range(0, len(codes), GAMES_PER_LOAD):
                for game in await self._store.load.each(codes[first : first + GAMES_PER_LOAD]):
                    if game and game.robot_on_turn:
                        self._let_go(await self._open(game))
        except Exception as error:  # Any visit to such a game wakes its robots too.
            logger.warning("Robots could not be woken: %r", error)

    # Keeping them up to date

    async def _listen(self) -> None:
        async for message in self._channel.messages():
            if message["code"] == EVERY_GAME:
                reports = {code: Report(*report) for code, report in message["reports"].items()}
                self._crowd.hear(message["process"], reports)
                for code, report in reports.items():
                    if room := self.rooms.get(code):
                        await room.hear_report(message["process"], report)
            elif room := self.rooms.get(message["code"]):
                await room.hear(message)
                if room.is_behind(message):
                    self._start(self._reload(room))
            else:
                self._channel.unsubscribe(message["code"])  # In case an outage lost our first try.

    async def _check_every_room(self) -> None:
        for share in range(ROUNDS_PER_CHECK):
            await asyncio.sleep(CHECK_SECONDS / ROUNDS_PER_CHECK)
            rooms = [one for one in self.rooms.values() if one.game.id % ROUNDS_PER_CHECK == share]
            if rooms:
                self._start(self._check(rooms))
        self._channel.subscribe(EVERY_GAME)  # Membership of a group can lapse.
        self._crowd.forget_the_silent()
        if self._sightings:
            self._start(self._note(self._sightings))
            self._sightings = []

    async def _check(self, rooms: list[Room]) -> None:
        for room in rooms:
            self._close_if_done(room)
        if self._channel.reaches_other_processes:
            await self._keep_in_touch(rooms)
        await self._compare(rooms)

    async def _keep_in_touch(self, rooms: list[Room]) -> None:
        """Between processes, membership of a group can lapse, and a process can die unheard."""
        reports = {}
        for room in rooms:
            if self.rooms.get(room.game.code) is room:
                self._channel.subscribe(room.game.code)
                reports[room.game.code] = room.audience.presence.here
            if room.audience.presence.forget_the_silent():
                await room.audience.show_presence()
        # One message for many rooms. One each would queue ahead of the moves.
        self._channel.publish(EVERY_GAME, {"type": "game.reports", "reports": reports})

    async def _compare(self, rooms: list[Room]) -> None:
        rooms = [room for room in rooms if room.is_needed]
        with suppress(RefusedError):  # The next check tries again.
            stamps = await self._store.stamp.each([room.game.code for room in rooms])
            for room, stamp in zip(rooms, stamps, strict=True):
                if stamp != room.game.stamp:
                    self._start(self._reload(room))

    @staticmethod
    async def _reload(room: Room) -> None:
        with suppress(RefusedError):
            await room.reload()

    async def _note(self, sightings: list[Sighting]) -> None:
        with suppress(RefusedError):  # A card then gives the time of its player's last move.
            await self._store.note.each(sightings)

    async def _count_faces(self) -> None:
        """So that whoever opens the page about the dice finds few moves left to count."""
        await asyncio.sleep(COUNTING_SECONDS)
        with suppress(RefusedError):
            await self._store.count_faces()

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        # In a context of its own, so that it keeps nothing of the request that started the hub.
        task = asyncio.create_task(work, context=Context())
        self._tasks.add(task)  # The loop alone does not keep a task alive.
        task.add_done_callback(self._tasks.discard)

    @staticmethod
    async def _forever(job: Callable[[], Awaitable[None]]) -> None:
        while True:
            try:
                await job()
            except Exception:
                logger.exception("A background job failed, and starts again")
                await asyncio.sleep(1)


def hub() -> Hub:
    """This process's hub. The first caller starts it, and under Daphne that is `apps`."""
    return _hub_of(asyncio.get_running_loop())


@lru_cache(maxsize=1)  # A server has one loop for life. Tests may bring another.
def _hub_of(loop: asyncio.AbstractEventLoop) -> Hub:
    broadcast.serving.loop = loop
    return Hub(Store(), Channel(broadcast.layer()))
