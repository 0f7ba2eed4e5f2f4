"""The game's websocket: it reads frames, enforces limits, and leaves the rest to its room."""

import time
from contextlib import suppress
from typing import Final

from autobahn.exception import Disconnected

from game import protocol
from game.codes import read_code
from game.errors import RefusedError
from game.identity import browser_in
from game.live.hub import hub
from game.live.room import Room
from game.live.tuning import LeanWebsocketConsumer
from game.protocol import Close

IDLE_MESSAGES: Final = 100
IDLE_SECONDS: Final = 10


class GameConsumer(LeanWebsocketConsumer):
    def __init__(self) -> None:
        super().__init__()
        self.browser: str | None = None
        self.cursor = 0
        self._room: Room | None = None
        self._dismissed = False
        self._idle_times: list[float] = []

    async def connect(self) -> None:
        await self.accept()  # First, because a browser only sees the close code of an open socket.
        self.browser = browser_in(self.scope["cookies"])
        self.cursor = protocol.read_cursor(self.scope["query_string"])
        code = read_code(self.scope["url_route"]["kwargs"].get("code", ""))
        try:
            self._room = await hub().enter(code or "", self)
        except RefusedError:
            await self.dismiss(Close.UNAVAILABLE)

    async def disconnect(self, code: int) -> None:
        if self._room:
            await hub().leave(self._room, self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._room is None or self._dismissed:
            return
        try:
            message = protocol.read_message(text_data)
            if isinstance(message, protocol.RollRequest):
                await self._room.roll(self._room.game.seats_of(self.browser), message.after)
                return
            await self.push(protocol.PONG)
        except RefusedError as refusal:
            await self.push(protocol.error(refusal.reason))
        await self._count_idle_message()

    async def push(self, text: str) -> None:
        # Daphne raises if the peer has begun to close, which must not cost the others their copy.
        with suppress(Disconnected):
            await self.send(text)

    async def dismiss(self, code: Close) -> None:
        if not self._dismissed:
            self._dismissed = True
            await self.close(code.value)

    async def _count_idle_message(self) -> None:
        """Only messages that make no move count, so fast play is never throttled."""
        now = time.monotonic()
        self._idle_times = [then for then in self._idle_times if then > now - IDLE_SECONDS]
        self._idle_times.append(now)
        if len(self._idle_times) >= IDLE_MESSAGES:
            await self.dismiss(Close.TOO_MANY_MESSAGES)
