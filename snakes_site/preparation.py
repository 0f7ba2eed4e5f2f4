"""What must be done before serving. Processes that start together take turns at it."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.files import locks
from django.core.management import call_command
from django.db import connection

MIGRATION_LOCK: Final = 0x534E414B45  # Any number that nothing else in the database locks.


def prepare() -> None:
    with (settings.SNAKES_DATA_DIR / "start.lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        with _turn_among_machines():
            call_command("migrate", interactive=False, verbosity=0)
        _collect_static_files()


@contextmanager
def _turn_among_machines() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    import psycopg  # noqa: PLC0415  It is an extra.

    # Not from the pool, which would report a wrong password or port as a mere timeout.
    with connection.wrap_database_errors:
        direct = psycopg.connect(**connection.get_connection_params(), autocommit=True)
    with direct:
        direct.execute("SET lock_timeout = 0")
        direct.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        yield


def _collect_static_files() -> None:
    """Skipped when no source has changed, so that players wait less through a restart."""
    digest = hashlib.sha256()
    for finder in get_finders():
        for name, storage in finder.list([]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    collected = Path(settings.STATIC_ROOT) / ".fingerprint"
    if not collected.exists() or collected.read_text() != digest.hexdigest():
        # Cleared, because `collectstatic` keeps a copy that is newer than a changed source.
        call_command("collectstatic", interactive=False, clear=collected.exists(), verbosity=0)
        collected.write_text(digest.hexdigest())
