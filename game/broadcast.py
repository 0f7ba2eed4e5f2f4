"""From a view's thread or a command to the event loop and the channel layer.

Any message may be lost: the database has the truth.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import Future, wait
from contextvars import Context
from typing import Any, Final, TypeVar, cast

from channels.layers import BaseChannelLayer, get_channel_layer

logger = logging.getLogger(__name__)

LAYER_TIMEOUT: Final = 2
GLANCE_SECONDS: Final = 0.1  # How soon a thread that waits for the loop notices its end.

Result = TypeVar("Result")
Message = dict[str, Any]
LayerCall = Callable[[], Awaitable[None]]


class ServingLoop:
    """The server's event loop, once it has one.

    `async_to_sync` waits for ever if the loop stops meanwhile, and the process cannot then end.
    """

    loop: asyncio.AbstractEventLoop | None = None

    @property
    def is_running(self) -> bool:
        return self.loop is not None and self.loop.is_running()

    def start(self, work: Coroutine[Any, Any, Result]) -> Future[Result]:
        assert self.loop  # noqa: S101
        # In a context of its own, so that it keeps nothing of the request that asked for it.
        return Context().run(asyncio.run_coroutine_threadsafe, work, self.loop)

    def ask(self, work: Coroutine[Any, Any, Result], otherwise: Result) -> Result:
        answer, deadline = self.start(work), time.monotonic() + LAYER_TIMEOUT + 0.5
        while not answer.done() and self.is_running and time.monotonic() < deadline:
            wait([answer], GLANCE_SECONDS)
        return answer.result() if answer.done() and not answer.cancelled() else otherwise


serving: Final = ServingLoop()


def layer() -> BaseChannelLayer:
    return cast("BaseChannelLayer", get_channel_layer())


def group_of(code: str) -> str:
    return f"game.{code}"


async def attempt(call: LayerCall) -> bool:
    """Ask something of the layer, and say whether it was done in time."""
    try:
        async with asyncio.timeout(LAYER_TIMEOUT):
            await call()
    except Exception as error:  # Each layer fails with exceptions of its own.
        logger.warning("The channel layer is unavailable: %r", error)
        return False
    return True


def send(group: str, message: Message) -> bool:
    sending = attempt(lambda: layer().group_send(group, message))
    return serving.ask(sending, False) if serving.is_running else asyncio.run(sending)


def game_changed(code: str) -> None:
    """Ask every process that has this game open to read it again."""
    send(group_of(code), {"type": "game.changed", "code": code})
