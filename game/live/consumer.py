"""The game's websocket: it reads frames, enforces limits, and leaves the rest to its room."""

import time
from contextlib import suppress
from typing import Any, Final

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django import db

from game import protocol, supervision
from game.codes import read_code
from game.core.rules import Rules
from game.errors import RefusedError
from game.identity import browser_in
from game.kinds.plain import Kind
from game.live.hub import hub
from game.live.room import Room
from game.protocol import Close
from game.records import Record

IDLE_MESSAGES: Final = 100
IDLE_SECONDS: Final = 10


class LeanConsumer(AsyncWebsocketConsumer):
    """What the sockets of games and of classes have in common."""

    def __init__(self) -> None:
        super().__init__()
        self._dismissed = False
        self._idle_times: list[float] = []

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Run without a channel of our own, because one channel serves the whole process.

        Channels' own loop starts a task and visits the database thread for every message, pings
        included. It also skips `disconnect` after an exception.
        """
        self.scope, self.base_send = scope, send
        message: dict[str, Any] = {}
        try:
            while (message := await receive())["type"] != "websocket.disconnect":
                await getattr(self, get_handler_name(message))(message)
        finally:
            await self.disconnect(message.get("code", 1006))

    async def push(self, text: str) -> None:
        with suppress(Disconnected):  # Daphne raises it if the peer has begun to close.
            await self.send(text)

    async def dismiss(self, code: Close) -> None:
        if not self._dismissed:
            self._dismissed = True
            await self.close(code.value)

    async def count_idle_message(self) -> None:
        """Making a move or showing one does not count, so fast play is never throttled."""
        now = time.monotonic()
        self._idle_times = [then for then in self._idle_times if then > now - IDLE_SECONDS]
        self._idle_times.append(now)
        if len(self._idle_times) >= IDLE_MESSAGES:
            await self.dismiss(Close.TOO_MANY_MESSAGES)


class GameConsumer(LeanConsumer):
    def __init__(self) -> None:
        super().__init__()
        self.browser: str | None = None
        self.cursor = 0
        self.rules: tuple[Rules, Kind] | None = None
        self.in_view = True
        self.shown: int | None = None
        self._room: Room | None = None

    async def connect(self) -> None:
        await self.accept()  # A browser only sees the close code of a socket that was accepted.
        self.browser = browser_in(self.scope["cookies"])
        self.cursor = protocol.read_cursor(self.scope["query_string"])
        code = read_code(self.scope["url_route"]["kwargs"].get("code", ""))
        try:
            self._room = await hub().enter(code or "")
            # Whatever fails from here on, `disconnect` undoes it.
            if self._room and await self._may_see(self._room.game):
                await self._room.admit(self)
            else:
                await self.dismiss(Close.NO_SUCH_GAME)
        except (RefusedError, db.Error):
            await self.dismiss(Close.UNAVAILABLE)

    async def _may_see(self, game: Record) -> bool:
        if supervision.is_open_to(game, self.browser):
            return True
        return bool(await database_sync_to_async(supervision.may_see)(game, self.scope["cookies"]))

    async def disconnect(self, code: int) -> None:
        room, self._room = self._room, None
        if room:
            await hub().leave(room, self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._room is None or self._dismissed:
            return
        try:
            match protocol.read_message(text_data):
                case protocol.RollRequest(after, choice):
                    await self._room.roll(self.browser, after, choice)
                    return
                case protocol.Reaction(name):
                    await self._room.react(self.browser, name)
                case protocol.Watching(shown):
                    is_progress = (self.shown or 0) < (shown or 0) <= self.cursor
                    self._room.watch(self, shown)
                    if is_progress:
                        return
                case protocol.Ping():
                    await self.push(protocol.PONG)
        except RefusedError as refusal:
            await self.push(protocol.error(refusal.reason))
        await self.count_idle_message()
