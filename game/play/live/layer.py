"""This process's one channel on the layer. A layer that is slow or away holds up no move."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import Final

from channels.layers import BaseChannelLayer, InMemoryChannelLayer

from game.common.broadcast import LayerCall, Message, attempt, group_of

BACKLOG: Final = 20_000
RETRY_SECONDS: Final = 1


class InProcessLayer(InMemoryChannelLayer):
    reaches_other_processes = False


class Channel:
    """Its methods only queue their calls to the layer, so they return at once."""

    def __init__(self, layer: BaseChannelLayer) -> None:
        self.reaches_other_processes: bool = getattr(layer, "reaches_other_processes", True)
        self._process = secrets.token_hex(8)
        self._layer = layer
        self._name = ""
        self._opened = asyncio.Event()
        # When thousands of sockets connect, their subscriptions and presence queue for seconds.
        # Moves have a queue of their own, so that they do not wait behind those.
        self._calls: asyncio.Queue[LayerCall] = asyncio.Queue(BACKLOG)
        self._urgent_calls: asyncio.Queue[LayerCall] = asyncio.Queue(BACKLOG)

    def subscribe(self, code: str, then: Callable[[], None] = lambda: None) -> None:
        async def join() -> None:
            await self._layer.group_add(group_of(code), self._name)
            then()

        self._enqueue(join)

    def unsubscribe(self, code: str) -> None:
        self._enqueue(lambda: self._layer.group_discard(group_of(code), self._name))

    def publish(self, code: str, message: Message, *, is_urgent: bool = False) -> None:
        """Tell the other processes. This one has told its own sockets already."""
        if self.reaches_other_processes:
            signed = {**message, "code": code, "process": self._process}
            self._enqueue(lambda: self._layer.group_send(group_of(code), signed), is_urgent)

    async def messages(self) -> AsyncIterator[Message]:
        """Yield what others publish about the games that we subscribe to."""
        await self._opened.wait()
        while True:
            message = await self._layer.receive(self._name)
            if message.get("process") != self._process:
                yield message

    async def make_calls(self) -> None:
        """Make the queued calls in order. After a failure the queue is dropped, not retried."""
        while not self._opened.is_set():
            await self._attempt(self._open)
        await asyncio.gather(
            self._work_through(self._calls), self._work_through(self._urgent_calls)
        )

    async def _work_through(self, calls: asyncio.Queue[LayerCall]) -> None:
        while True:
            if not await self._attempt(await calls.get()):
                while not calls.empty():
                    calls.get_nowait()

    async def _open(self) -> None:
        self._name = await self._layer.new_channel()
        self._opened.set()

    def _enqueue(self, call: LayerCall, is_urgent: bool = False) -> None:
        with suppress(asyncio.QueueFull):
            (self._urgent_calls if is_urgent else self._calls).put_nowait(call)

    @staticmethod
    async def _attempt(call: LayerCall) -> bool:
        done = await attempt(call)
        if not done:
            await asyncio.sleep(RETRY_SECONDS)
        return done
