"""Ends the process soon after SIGTERM or SIGINT, whatever its threads are waiting for.

Daphne would wait for every request, and Python for every thread. Exiting sooner loses nothing,
because a move is on disk before anybody sees it.
"""

import logging
import os
import signal
import threading
import time
from typing import Any, Final

from daphne.server import reactor

logger = logging.getLogger(__name__)

GRACE_SECONDS: Final = 2


def install() -> None:
    reactor.callWhenRunning(_watch_signals)  # By then Twisted has set its own handlers.


def _watch_signals() -> None:
    if threading.current_thread() is not threading.main_thread():
        return  # This is `runserver`, whose reloader handles the signals.
    stopping = threading.Event()
    handlers: dict[int, Any] = {
        number: handler
        for number in (signal.SIGTERM, signal.SIGINT)
        if callable(handler := signal.getsignal(number))
    }

    def stop(number: int, frame: Any) -> None:
        stopping.set()
        handlers[number](number, frame)

    for number in handlers:
        signal.signal(number, stop)
    threading.Thread(target=_exit_after, args=[stopping], daemon=True).start()


def _exit_after(stopping: threading.Event) -> None:
    stopping.wait()
    time.sleep(GRACE_SECONDS)
    logger.warning("Stopping without the work that is still unfinished.")
    os._exit(0)
