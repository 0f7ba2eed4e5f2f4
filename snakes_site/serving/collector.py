"""When garbage is collected. A full collection stops every game, for longer the more there are."""

import gc
import sys
from typing import Final

from twisted.internet.task import LoopingCall

GROWTH: Final = 1.25
LOOK_SECONDS: Final = 1


class Collector:
    """Collects in full only when memory has grown.

    Python takes whatever lives a few seconds for growth, and every heartbeat leaves some of that.
    """

    def __init__(self) -> None:
        self._blocks_kept = sys.getallocatedblocks()

    def look(self) -> None:
        blocks = sys.getallocatedblocks()
        if blocks > GROWTH * self._blocks_kept:
            gc.collect()
            self._blocks_kept = sys.getallocatedblocks()
        else:
            self._blocks_kept = min(blocks, self._blocks_kept)


def install() -> None:
    gc.freeze()  # Spares each collection the many objects of start-up.
    gc.set_threshold(1000, 5, 1000)  # Short pauses for the young, and the rest is left to us.
    LoopingCall(Collector().look).start(LOOK_SECONDS)
