"""How the server connects to PostgreSQL. Only imported when `DATABASE_URL` is set."""

import threading
import time
from typing import Any, Final, TypeVar

import psycopg
from psycopg.abc import PQGen

Result = TypeVar("Result")

SILENCE_SECONDS: Final = 8


class ImpatientConnection(psycopg.Connection[Any]):
    """Gives up on a server that has gone silent.

    A frozen backend or proxy still acknowledges packets, so TCP's own timeouts never fire, and the
    thread that stores every move would wait for ever.
    """

    def wait(self, gen: PQGen[Result], *args: Any, **kwargs: Any) -> Result:
        # Commands such as `migrate` work on the main thread, and may take as long as they need.
        if threading.current_thread() is not threading.main_thread():
            gen = self._with_deadline(gen)
        return super().wait(gen, *args, **kwargs)

    def _with_deadline(self, exchange: PQGen[Result]) -> PQGen[Result]:
        deadline = time.monotonic() + SILENCE_SECONDS
        try:
            awaited = next(exchange)
            while time.monotonic() < deadline:  # psycopg resumes this ten times a second.
                awaited = exchange.send((yield awaited))
        except StopIteration as finished:
            result: Result = finished.value
            return result
        self.pgconn.finish()
        raise psycopg.OperationalError(f"no answer in {SILENCE_SECONDS} seconds")


OPTIONS: Final = {
    "connect_timeout": 2,
    "options": "-c lock_timeout=2s",  # Or a roll that was refused could land afterwards.
    # Persistent connections leak under ASGI, so psycopg pools them instead.
    "pool": {
        "connection_class": ImpatientConnection,
        "min_size": 2,
        "max_size": 16,
        "timeout": 2,
        "reconnect_timeout": 5,
    },
}
