"""Background tasks on the event loop."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Mapping
from contextvars import Context
from typing import Any, Final, TypeVar

logger = logging.getLogger(__name__)

Item = TypeVar("Item")

# How often every room is checked. The promise is three seconds, which leaves time for the query.
CHECK_SECONDS: Final = 2.5
SHARES_PER_CHECK: Final = 10

_tasks: Final[set[asyncio.Task[None]]] = set()  # The loop alone does not keep a task alive.


def start(work: Coroutine[Any, Any, None]) -> None:
    """Run a coroutine in an empty context, so that it keeps nothing of the current request."""
    task = asyncio.create_task(work, context=Context())
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)


def repeat(job: Callable[[], Awaitable[None]]) -> None:
    """Run a job again whenever it returns or fails, for the life of the process."""

    async def forever() -> None:
        while True:
            try:
                await job()
            except Exception:
                logger.exception("A background job failed, and starts again")
                await asyncio.sleep(1)

    start(forever())


async def in_shares(rooms: Mapping[str, Item]) -> AsyncIterator[list[Item]]:
    """Yield every room once over `CHECK_SECONDS`, a few at a time, so no move waits behind all."""
    for share in range(SHARES_PER_CHECK):
        await asyncio.sleep(CHECK_SECONDS / SHARES_PER_CHECK)
        if some := [room for code, room in rooms.items() if hash(code) % SHARES_PER_CHECK == share]:
            yield some
