"""Tunes Python's garbage collector.

A full collection pauses every game, and the pause grows with the number of games.
"""

import gc
import sys
from typing import Final

from twisted.internet.task import LoopingCall

GROWTH: Final = 1.25  # Collect when memory has grown by this factor.
CHECK_SECONDS: Final = 1


class Collector:
    """Runs a full collection only when the process's memory has really grown.

    Python's own rule counts the objects that have survived for a few seconds. Every socket's
    heartbeat makes such objects, so Python would collect often with nothing to gain.
    """

    def __init__(self) -> None:
        self._baseline = sys.getallocatedblocks()

    def collect_if_grown(self) -> None:
        blocks = sys.getallocatedblocks()
        if blocks > GROWTH * self._baseline:
            gc.collect()
            self._baseline = sys.getallocatedblocks()
        else:
            self._baseline = min(blocks, self._baseline)


def install() -> None:
    gc.freeze()  # Collections will skip the many objects that were created at start-up.
    # Python still collects young objects, which is quick, but almost never the oldest generation.
    gc.set_threshold(1000, 5, 1000)
    LoopingCall(Collector().collect_if_grown).start(CHECK_SECONDS)
