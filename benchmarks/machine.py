"""What this machine charges for the things that a move needs and the bare relay does not.

A move is flushed to disk, and it goes to the database's thread and back. Both costs belong to the
machine, so they move every ratio to the relay.
"""

import asyncio
import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from tempfile import TemporaryFile
from typing import Final

from benchmarks.measuring import Effort, row

SAMPLES: Final = 500
PAGE: Final = bytes(4096)


def flush_ms() -> float:
    """The median time to overwrite one page and flush it, where the servers keep their data."""
    with TemporaryFile() as file:

        def flush() -> None:
            os.pwrite(file.fileno(), PAGE, 0)
            os.fsync(file.fileno())

        return median(_milliseconds(flush) for _ in range(SAMPLES))


async def thread_ms() -> float:
    """The median time to wake a sleeping thread from the event loop, and to be woken by it."""
    loop, times = asyncio.get_running_loop(), []
    with ThreadPoolExecutor(1) as thread:
        for _ in range(SAMPLES):
            await asyncio.sleep(0.001)  # The thread falls asleep, as it does between moves.
            began = time.perf_counter()
            await loop.run_in_executor(thread, int)
            times.append(1000 * (time.perf_counter() - began))
    return median(times)


def machine(effort: Effort) -> None:
    counting = median(_milliseconds(lambda: sum(n % 7 for n in range(10**6))) for _ in range(9))
    row("This machine: a flush to disk", f"{flush_ms():.3f} ms")
    row("This machine: to a sleeping thread and back", f"{asyncio.run(thread_ms()):.3f} ms")
    row("This machine: a million steps of a Python loop", f"{counting:.0f} ms")


def _milliseconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)
