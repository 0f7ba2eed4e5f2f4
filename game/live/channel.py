"""This process's one channel on the layer. A layer that is slow or away holds up no move."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Final

from channels.layers import InMemoryChannelLayer

from game.broadcast import Errand, Message, attempt, group_of, layer

BACKLOG: Final = 20_000
RETRY_SECONDS: Final = 1


class Channel:
    def __init__(self) -> None:
        self._process = secrets.token_hex(8)
        self._layer = layer()
        self.reaches_other_processes = not isinstance(self._layer, InMemoryChannelLayer)
        self._name = ""
        self._opened = asyncio.Event()
        self._errands: asyncio.Queue[Errand] = asyncio.Queue(BACKLOG)

    def subscribe(self, code: str) -> None:
        self._later(lambda: self._layer.group_add(group_of(code), self._name))

    def unsubscribe(self, code: str) -> None:
        self._later(lambda: self._layer.group_discard(group_of(code), self._name))

    def publish(self, code: str, message: Message) -> None:
        signed = {**message, "code": code, "process": self._process}
        self._later(lambda: self._layer.group_send(group_of(code), signed))

    async def messages(self) -> AsyncIterator[Message]:
        """What others say about the games that we subscribe to."""
        await self._opened.wait()
        while True:
            message = await self._layer.receive(self._name)
            if message.get("process") != self._process:
                yield message

    async def run_errands(self) -> None:
        """Talk to the layer, in order. What fails is dropped: the hub makes up for it."""
        while not self._opened.is_set():
            await self._attempt(self._open)
        while True:
            if not await self._attempt(await self._errands.get()):
                while not self._errands.empty():
                    self._errands.get_nowait()

    async def _open(self) -> None:
        self._name = await self._layer.new_channel()
        self._opened.set()

    def _later(self, errand: Errand) -> None:
        with suppress(asyncio.QueueFull):
            self._errands.put_nowait(errand)

    @staticmethod
    async def _attempt(errand: Errand) -> bool:
        done = await attempt(errand)
        if not done:
            await asyncio.sleep(RETRY_SECONDS)
        return done
