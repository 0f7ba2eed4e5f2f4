"""How the event loop uses the database: through a thread, in batches."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable, Sequence
from queue import SimpleQueue
from threading import Thread
from typing import Final, Generic, TypeVar

from django import db

from game.common.errors import RefusedError, first_line
from game.play.refusals import ErrorCode

logger = logging.getLogger(__name__)

Item = TypeVar("Item")
Result = TypeVar("Result")
Call = tuple[Sequence[Item], asyncio.Future[list[Result]]]

BATCH_SIZE: Final = 250
# This is longer than two waits for a lock (our batch's and the one ahead of it), and shorter than
# the time after which a page gives up on its socket.
TIMEOUT_SECONDS: Final = 5


class Batched(Generic[Item, Result]):
    """Wraps a database function that takes many items, so that each caller awaits only its own.

    It replaces `database_sync_to_async`, which reconnects for every call. This keeps one thread
    and one connection. Items that arrive while it is busy go together into the next call, so they
    share one query and one flush to disk, and an item that arrives alone waits for nothing.
    """

    def __init__(self, function: Callable[[Sequence[Item]], Sequence[Result]]) -> None:
        self._function = function
        self._waiting: list[Call[Item, Result]] = []
        self._is_busy = False
        self._deadlines: deque[tuple[float, asyncio.Future[list[Result]]]] = deque()
        self._timer: asyncio.TimerHandle | None = None
        self._batches: SimpleQueue[list[Call[Item, Result]]] = SimpleQueue()
        # An executor's futures and locks would cost more than storing a move does.
        Thread(target=self._work, name=function.__name__, daemon=True).start()

    async def __call__(self, item: Item) -> Result:
        return (await self.each([item]))[0]

    async def each(self, items: Sequence[Item]) -> list[Result]:
        loop = asyncio.get_running_loop()
        answer: asyncio.Future[list[Result]] = loop.create_future()
        self._waiting.append((items, answer))
        self._deadlines.append((loop.time() + TIMEOUT_SECONDS, answer))
        self._timer = self._timer or loop.call_later(TIMEOUT_SECONDS, self._refuse_overdue)
        if not self._is_busy:
            self._start_next_batch()
        try:
            return await answer
        except db.Error:
            raise RefusedError(ErrorCode.UNAVAILABLE) from None

    def _refuse_overdue(self) -> None:
        """One timer serves all callers, because setting and cancelling one for each is costly."""
        loop = asyncio.get_running_loop()
        for deadline, answer in self._deadlines:
            if deadline <= loop.time() and not answer.done():
                answer.set_exception(RefusedError(ErrorCode.UNAVAILABLE))
        self._forget_answered()
        self._timer = None
        if self._deadlines:
            self._timer = loop.call_at(self._deadlines[0][0], self._refuse_overdue)

    def _forget_answered(self) -> None:
        while self._deadlines and self._deadlines[0][1].done():
            self._deadlines.popleft()

    def _start_next_batch(self) -> None:
        # A caller that timed out was told that nothing happened, so its items must not be run.
        calls = [call for call in self._waiting if not call[1].done()]
        self._waiting, self._is_busy = calls[BATCH_SIZE:], bool(calls)
        if calls:
            self._batches.put(calls[:BATCH_SIZE])

    def _answer(self, batch: list[Call[Item, Result]], found: Sequence[Result] | Exception) -> None:
        end = 0
        for items, answer in batch:
            first, end = end, end + len(items)
            if answer.done():
                continue
            if isinstance(found, Exception):
                answer.set_exception(found)
            else:
                answer.set_result(list(found[first:end]))
        self._forget_answered()
        self._start_next_batch()

    # On the thread

    def _work(self) -> None:
        while True:
            self._serve(self._batches.get())

    def _serve(self, batch: list[Call[Item, Result]]) -> None:
        found: Sequence[Result] | Exception
        try:
            found = self._run([item for items, _ in batch for item in items])
        except Exception as error:
            found = error
        _, answer = batch[0]
        answer.get_loop().call_soon_threadsafe(self._answer, batch, found)

    def _run(self, items: Sequence[Item]) -> Sequence[Result]:
        connection = db.connections[db.DEFAULT_DB_ALIAS]
        kept, start = connection.connection, time.monotonic()
        try:
            return self._function(items)
        except db.Error as error:
            died = kept and (connection.connection is not kept or not connection.is_usable())
            connection.close()
            # The connection may have died in a restart that is long over, so try a new one. Do
            # not retry after a long wait, because the callers may have timed out by then.
            if died and time.monotonic() - start < 1:
                return self._run(items)
            logger.warning("The database is unavailable: %s", first_line(error))
            raise
