"""One feed for each class that has a socket in this process.

A feed reads its class's roster again when a broadcast says that it has changed. A broadcast can be
lost, so the feeds are also compared with the database every few seconds, as rooms are.
"""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Final, Protocol

from game.classes import roster
from game.classes.live.wall import Wall
from game.classes.roster import Roster
from game.common import broadcast
from game.common.errors import RefusedError
from game.play import protocol
from game.play.history import Json
from game.play.live import background
from game.play.live.batching import Batched
from game.play.live.layer import Channel
from game.play.protocol import Close

MOST_SOCKETS_PER_BROWSER: Final = 20


class Socket(Protocol):
    browser: str | None
    last_sent: str

    async def push(self, text: str) -> None: ...

    async def dismiss(self, code: Close) -> None: ...


class Feed:
    def __init__(self, code: str, load: Batched[str, Roster | None]) -> None:
        self.code = code
        self.roster: Roster | None = None
        self.sockets: list[Socket] = []
        self.is_behind = False  # Whether the last attempt to read the database failed.
        self._load = load
        self._wall = Wall(self._tables_changed)
        self._walls: list[Socket] = []  # The teacher's sockets.
        self._updating = asyncio.Lock()
        self._reloads_asked = self._reloads_done = 0

    async def reload(self) -> None:
        """Read the class, and tell every socket. Callers that queue up share one reading."""
        ticket = self._reloads_asked = self._reloads_asked + 1
        async with self._updating:
            if self._reloads_done >= ticket:
                return
            # A socket that comes during the reading may be newer than it, so it waits for the next.
            asked, sockets = self._reloads_asked, tuple(self.sockets)
            self.is_behind = True
            self.roster = await self._load(self.code)
            await self._update(sockets)
            self.is_behind, self._reloads_done = False, asked

    def reload_soon(self) -> None:
        async def reload() -> None:
            with suppress(RefusedError):  # The database is away, and the next check tries again.
                await self.reload()

        background.start(reload())

    async def remove(self, socket: Socket) -> None:
        self.sockets.remove(socket)
        async with self._updating:
            self._walls = [wall for wall in self._walls if wall is not socket]
            if not self._walls:
                await self._wall.show([])

    async def _update(self, sockets: Iterable[Socket]) -> None:
        current, self._walls = self.roster, []
        for socket in sockets:
            if current and socket.browser in current.teachers:
                self._walls.append(socket)
            elif current and (news := news_for(current, socket.browser)):
                await self._send([socket], news)
            else:
                await socket.dismiss(Close.NO_SUCH_GAME)
        await self._wall.show(current.tables if current and self._walls else [])
        await self._send_tables(self._wall.describe())

    async def _tables_changed(self, tables: set[int]) -> None:
        async with self._updating:
            try:
                await self._wall.follow_rematches(tables)
            except RefusedError:
                self.is_behind = True
            await self._send_tables(self._wall.describe(tables))
        if self._wall.has_lost_a_game:
            self.reload_soon()

    async def _send_tables(self, tables: list[Json]) -> None:
        if self.roster:
            await self._send(self._walls, {"version": self.roster.version, "tables": tables})

    @staticmethod
    async def _send(sockets: Iterable[Socket], fields: Json) -> None:
        text = protocol.encode({"type": "update", **fields})
        for socket in sockets:
            if text != socket.last_sent:
                socket.last_sent = text
                await socket.push(text)


def news_for(current: Roster, browser: str | None) -> Json | None:
    """Return all that a pupil's device is told, or None if it has no business in the class."""
    if not current.pupils_on(browser) and not current.request_of(browser):
        return None
    return {"waiting": current.waiting_version(browser), "game": current.game_for(browser)}


class Feeds:
    """Opens and closes the feeds. They share one channel on the layer, apart from the games'."""

    def __init__(self) -> None:
        self._feeds: dict[str, Feed] = {}
        self._load = Batched(roster.load)
        self._stamps = Batched(roster.stamps)
        self._channel = Channel(broadcast.layer())
        for job in (self._channel.make_calls, self._listen, self._check):
            background.repeat(job)

    async def enter(self, code: str, socket: Socket) -> None:
        """Send a socket its first message, or dismiss it. Call `leave` even if this fails."""
        if code not in self._feeds:
            self._feeds[code] = Feed(code, self._load)
            # Nobody tells us what happens between reading the class and subscribing.
            self._channel.subscribe(code, then=self._feeds[code].reload_soon)
        feed = self._feeds[code]
        feed.sockets.append(socket)
        tabs = [other for other in feed.sockets if other.browser == socket.browser]
        for oldest in tabs[:-MOST_SOCKETS_PER_BROWSER]:
            await oldest.dismiss(Close.TOO_MANY_SOCKETS)
        await feed.reload()

    async def leave(self, code: str, socket: Socket) -> None:
        feed = self._feeds[code]
        if feed.sockets == [socket]:
            del self._feeds[code]
            self._channel.unsubscribe(code)
        await feed.remove(socket)

    async def _listen(self) -> None:
        async for message in self._channel.messages():
            if message["type"] == "class.changed" and message["code"] in self._feeds:
                self._feeds[message["code"]].reload_soon()

    async def _check(self) -> None:
        await asyncio.sleep(background.CHECK_SECONDS)
        if not (feeds := list(self._feeds.values())):
            return
        for feed in feeds:
            self._channel.subscribe(feed.code)  # A subscription can lapse, or be lost with Redis.
        with suppress(RefusedError):
            stamps = await self._stamps.each([feed.code for feed in feeds])
            for feed, stamp in zip(feeds, stamps, strict=True):
                if feed.is_behind or stamp != (feed.roster and feed.roster.classroom.changed_at):
                    feed.reload_soon()


def feeds() -> Feeds:
    """Return this process's feeds. The first socket of a class starts them."""
    return _feeds_of(asyncio.get_running_loop())


@lru_cache(maxsize=1)  # A server has one loop for life, but tests may bring another.
def _feeds_of(loop: asyncio.AbstractEventLoop) -> Feeds:
    return Feeds()
