"""How a view's thread, or a command, reaches the event loop and the channel layer.

Any message may be lost, and the database always has the truth.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, wait
from contextvars import Context
from functools import partial
from typing import Any, Final, TypeVar, cast

from channels.layers import BaseChannelLayer, get_channel_layer

logger = logging.getLogger(__name__)

LAYER_TIMEOUT: Final = 2
POLL_SECONDS: Final = 0.1  # How soon a thread that waits for the loop notices that it has stopped.

Result = TypeVar("Result")
Message = dict[str, Any]
LayerCall = Callable[[], Awaitable[None]]


class ServerLoop:
    """Runs coroutines on the server's event loop from another thread.

    `async_to_sync` would wait for ever if the loop stopped meanwhile, and the process could then
    not end.
    """

    loop: asyncio.AbstractEventLoop | None = None

    @property
    def is_running(self) -> bool:
        return self.loop is not None and self.loop.is_running()

    def start(self, work: Callable[[], Awaitable[Result]]) -> Future[Result] | None:
        """Start the work without waiting. It is not done at all if no server is running."""

        async def run() -> Result:
            return await work()

        if self.loop is None or not self.is_running:
            return None
        # An empty context keeps the task from holding on to the request that asked for it.
        return Context().run(asyncio.run_coroutine_threadsafe, run(), self.loop)

    def call(self, work: Callable[[], Awaitable[Result]], otherwise: Result) -> Result:
        """Wait for the result, but return `otherwise` if the loop is stopped or too slow."""
        answer, deadline = self.start(work), time.monotonic() + LAYER_TIMEOUT + 0.5
        if answer is None:
            return otherwise
        while not answer.done() and self.is_running and time.monotonic() < deadline:
            wait([answer], POLL_SECONDS)
        return answer.result() if answer.done() and not answer.cancelled() else otherwise


server_loop: Final = ServerLoop()


def layer() -> BaseChannelLayer:
    return cast("BaseChannelLayer", get_channel_layer())


def group_of(code: str) -> str:
    return f"game.{code}"


async def attempt(call: LayerCall) -> bool:
    """Make a call to the layer, and return whether it finished in time."""
    try:
        async with asyncio.timeout(LAYER_TIMEOUT):
            await call()
    except Exception as error:  # Each layer fails with exceptions of its own.
        logger.warning("The channel layer is unavailable: %r", error)
        return False
    return True


def send(group: str, message: Message) -> bool:
    sending = partial(attempt, lambda: layer().group_send(group, message))
    return server_loop.call(sending, False) if server_loop.is_running else asyncio.run(sending())


def ask_rooms_to_reload(code: str) -> None:
    """Ask every process that has this game open to read it again."""
    send(group_of(code), {"type": "game.changed", "code": code})
