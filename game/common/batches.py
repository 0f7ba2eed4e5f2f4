"""Working through many rows while games go on being played.

SQLite has one write lock and no queue for it: a writer that finds it taken polls for two seconds,
and then fails. So a long job must leave gaps for the moves. And when moves are frequent or the
disk is slow, they hold the lock almost all the time, and the job must keep asking for its turn.
"""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Final

from django.db import OperationalError, connection, transaction

from game.common.errors import first_line

logger = logging.getLogger(__name__)

BATCH_SIZE: Final = 100
PATIENCE_SECONDS: Final = 30  # For one batch. After this the database is taken to be out of order.
RETRY_SECONDS: Final = 0.1

Work = Callable[[Sequence[int]], int]


def in_batches(ids: Sequence[int], work: Work, size: int | None = None) -> Iterator[int]:
    """Call `work` on each batch of ids in a transaction of its own, and yield what it returns.

    Between two batches, the lock is left free for as long as it was held.
    """
    held, size = 0.0, size or BATCH_SIZE
    for first in range(0, len(ids), size):
        if first:
            time.sleep(held)
        result, held = _keep_trying(work, ids[first : first + size])
        yield result


def patiently(work: Callable[[], object]) -> None:
    """Do some work in a transaction, and wait for the write lock for as long as a batch would."""
    _keep_trying(lambda _: bool(work()), ())


def _keep_trying(work: Work, batch: Sequence[int]) -> tuple[int, float]:
    """Return the result of the work, and the seconds for which it held the lock."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            with transaction.atomic():
                began = time.monotonic()
                result = work(batch)
        except OperationalError as error:
            # Inside a caller's transaction, only the caller can start again.
            if connection.in_atomic_block or time.monotonic() >= deadline:
                raise
            logger.info("A batch waits for the database: %s", first_line(error))
            time.sleep(RETRY_SECONDS)
        else:
            return result, time.monotonic() - began
