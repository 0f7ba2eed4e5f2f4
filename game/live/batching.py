"""Database work from the event loop, in batches. docs/performance.md has the figures."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Final, Generic, TypeVar

from django import db

from game.errors import Reason, RefusedError, first_line

logger = logging.getLogger(__name__)

Item = TypeVar("Item")
Result = TypeVar("Result")

BATCH_SIZE: Final = 250
# Longer than two waits for a lock (ours and the batch ahead), shorter than the page's patience.
DATABASE_PATIENCE: Final = 5


class Batched(Generic[Item, Result]):
    """Runs a database function of many items, for callers that each await their own.

    It replaces `database_sync_to_async`, which reconnects for every call. This keeps one thread
    and one connection. Items that arrive while it is busy go together into the next call, so they
    share one query and one flush to disk, and an item that arrives alone waits for nothing.
    """

    def __init__(self, function: Callable[[Sequence[Item]], Sequence[Result]]) -> None:
        self._function = function
        self._thread = ThreadPoolExecutor(1, thread_name_prefix=function.__name__)
        self._waiting: list[tuple[Sequence[Item], asyncio.Future[list[Result]]]] = []
        self._worker: asyncio.Task[None] | None = None

    async def __call__(self, item: Item) -> Result:
        return (await self.each([item]))[0]

    async def each(self, items: Sequence[Item]) -> list[Result]:
        future: asyncio.Future[list[Result]] = asyncio.get_running_loop().create_future()
        self._waiting.append((items, future))
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        try:
            async with asyncio.timeout(DATABASE_PATIENCE):
                return await future
        except (TimeoutError, db.Error):
            raise RefusedError(Reason.UNAVAILABLE) from None

    async def _work(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            # A caller that has given up was told that nothing happened, so nothing must.
            batch = [call for call in self._waiting[:BATCH_SIZE] if not call[1].done()]
            del self._waiting[:BATCH_SIZE]
            if not batch:
                continue
            everything = [item for items, _ in batch for item in items]
            try:
                results = iter(await loop.run_in_executor(self._thread, self._run, everything))
            except Exception as error:
                for _, future in batch:
                    if not future.done():
                        future.set_exception(error)
                continue
            for items, future in batch:
                share = [next(results) for _ in items]
                if not future.done():
                    future.set_result(share)

    def _run(self, items: Sequence[Item]) -> Sequence[Result]:
        connection = db.connections[db.DEFAULT_DB_ALIAS]
        kept, start = connection.connection, time.monotonic()
        try:
            return self._function(items)
        except db.Error as error:
            died = kept and (connection.connection is not kept or not connection.is_usable())
            connection.close()
            # Perhaps in a restart that is long over, so a new connection gets a try. Not after a
            # long wait, when the callers may have been told that nothing happened.
            if died and time.monotonic() - start < 1:
                return self._run(items)
            logger.warning("The database is unavailable: %s", first_line(error))
            raise
