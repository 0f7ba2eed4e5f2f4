"""The base of every websocket here: a loop with no channel of its own, and a limit on messages."""

import time
from contextlib import suppress
from typing import Any, Final

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer

from game.play.protocol import Close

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
