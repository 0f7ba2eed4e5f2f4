"""A psycopg connection with timeouts, and the default connection options."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Final, Self, TypeVar

import psycopg
from django.db import connection as django_connection
from psycopg.abc import PQGen

Result = TypeVar("Result")

QUERY_TIMEOUT_SECONDS: Final = 8
PING_TIMEOUT_SECONDS: Final = 2
# Without this, a roll could wait for a lock and be stored after its player was told that it failed.
LOCK_TIMEOUT: Final = "2s"


class TimeLimitedConnection(psycopg.Connection[Any]):
    """Times out when it waits for a lock, or when the server stops answering.

    A frozen backend or proxy still acknowledges packets, so TCP's own timeouts never fire, and the
    thread that stores every move would wait for ever.
    """

    owns_session = True  # False behind PgBouncer, where other clients share the server session.
    _timeout = QUERY_TIMEOUT_SECONDS

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        """Set the lock timeout for the whole session, unless we are behind PgBouncer.

        PgBouncer refuses it as a connection option, and would leak a session's setting to other
        clients. We detect PgBouncer because the backend process id that it reports is made up.
        """
        connection = super().connect(*args, **kwargs)
        applied = connection.execute(
            "SELECT set_config('lock_timeout', %s, false) WHERE pg_backend_pid() = %s",
            [LOCK_TIMEOUT, connection.info.backend_pid],
        )
        connection.owns_session = applied.rowcount == 1
        return connection

    def set_autocommit(self, value: bool) -> None:
        """Behind PgBouncer, set the lock timeout in each transaction. Django begins one here."""
        super().set_autocommit(value)
        if not (value or self.owns_session):
            self.execute("SELECT set_config('lock_timeout', %s, true)", [LOCK_TIMEOUT])

    def is_alive(self) -> bool:
        self._timeout = PING_TIMEOUT_SECONDS
        try:
            self.autocommit = True
            self.execute("")
        except psycopg.Error:
            return False
        finally:
            self._timeout = QUERY_TIMEOUT_SECONDS
        return True

    def wait(self, gen: PQGen[Result], *args: Any, **kwargs: Any) -> Result:
        # Commands such as `migrate` work on the main thread, and may take as long as they need.
        if threading.current_thread() is not threading.main_thread():
            gen = self._with_deadline(gen)
        return super().wait(gen, *args, **kwargs)

    def _with_deadline(self, exchange: PQGen[Result]) -> PQGen[Result]:
        deadline = time.monotonic() + self._timeout
        try:
            awaited = next(exchange)
            while time.monotonic() < deadline:  # psycopg resumes this ten times a second.
                awaited = exchange.send((yield awaited))
        except StopIteration as finished:
            result: Result = finished.value
            return result
        self.pgconn.finish()
        raise psycopg.OperationalError(f"no answer in {self._timeout} seconds")


@contextmanager
def unpooled() -> Iterator[TimeLimitedConnection]:
    """A connection outside the pool, which would report a wrong password or port as a timeout."""
    parameters = django_connection.get_connection_params()
    with (
        django_connection.wrap_database_errors,
        TimeLimitedConnection.connect(**parameters, autocommit=True) as connection,
    ):
        yield connection


OPTIONS: Final = {
    "connect_timeout": 2,
    # Of several hosts, libpq would otherwise take the first that answers, even a read-only standby.
    "target_session_attrs": "read-write",
    "keepalives_idle": 60,  # Firewalls forget a connection that stays quiet.
    # Persistent connections leak under ASGI, so psycopg pools them instead.
    "pool": {
        "connection_class": TimeLimitedConnection,
        "min_size": 2,
        "max_size": 16,
        "timeout": 2,
        "reconnect_timeout": 5,
    },
}
