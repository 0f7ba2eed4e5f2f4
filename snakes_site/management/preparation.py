"""The steps before serving. Locks make processes that start together run them one by one."""

import hashlib
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from django.db import connection

from snakes_site import schema
from snakes_site.backends import sqlite
from snakes_site.data_folder import file_lock
from snakes_site.management import automatic_backups, database

MIGRATION_LOCK: Final = 0x534E414B45  # Any number that nothing else in the database locks.
RETRY_SECONDS: Final = 0.2


def prepare() -> bool:
    """Get the database and the static files ready. Return whether the database is new."""
    is_new = migrate()
    with file_lock(settings.SNAKES_DATA_DIR):
        _collect_static_files()
    return is_new


def migrate() -> bool:
    """Bring the database up to date. Return whether it is new."""
    if connection.vendor == "sqlite":
        with connection.wrap_database_errors:
            sqlite.check_writable(settings.SNAKES_DATA_DIR)
    with file_lock(settings.SNAKES_DATA_DIR), _cluster_lock():
        schema.refuse_newer(connection)
        is_new = database.is_empty()
        if connection.vendor == "sqlite" and not is_new and schema.is_behind(connection):
            automatic_backups.back_up_before_upgrade()
        call_command("migrate", interactive=False, verbosity=0)
    return is_new


@contextmanager
def _cluster_lock() -> Iterator[None]:
    """Hold a PostgreSQL advisory lock, which also excludes processes on other machines."""
    if connection.vendor != "postgresql":
        yield
        return
    from snakes_site.backends.postgresql.connection import unpooled  # noqa: PLC0415  Optional.

    # PgBouncer lends us a session for one transaction only, so the lock belongs to a transaction.
    # We poll, because blocked waiters could use up the sessions that the holder needs to migrate.
    with unpooled() as direct:
        while True:
            with direct.transaction():
                direct.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
                attempt = direct.execute("SELECT pg_try_advisory_xact_lock(%s)", [MIGRATION_LOCK])
                if attempt.fetchone() == (True,):
                    yield
                    return
            time.sleep(RETRY_SECONDS)


def _collect_static_files() -> None:
    """Skipped when no source has changed, so that players wait less through a restart."""
    digest = hashlib.sha256()
    for finder in get_finders():
        for name, storage in finder.list([]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    collected = Path(settings.STATIC_ROOT) / ".fingerprint"
    if not collected.exists() or collected.read_text(encoding="utf-8") != digest.hexdigest():
        # Cleared, because `collectstatic` keeps a copy that is newer than a changed source.
        call_command("collectstatic", interactive=False, clear=collected.exists(), verbosity=0)
        collected.write_text(digest.hexdigest(), encoding="utf-8")
