"""Checks that run before a process first opens the SQLite database.

SQLite applies any write-ahead log (the `-wal` file) that lies beside a database, even one that
another database left. A crash leaves a log, so copying a backup into the folder afterwards would
corrupt the backup or silently undo it.

To notice that, the database gets a new random id in its header whenever a process opens it alone,
and an empty marker file is named after the id. A copy from an earlier run has another id than the
marker. The id is in the marker's name so that copying an old marker in cannot overwrite it.
"""

import atexit
import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from threading import Lock, current_thread, main_thread
from typing import Any, Final

from django.core.files import locks

from snakes_site.backends.checkpoints import PRAGMAS, Checkpointer
from snakes_site.data_folder import file_lock, open_lock

DATABASE_FILE: Final = "games.sqlite3"
LOG_FILE: Final = f"{DATABASE_FILE}-wal"
LOG_INDEX_FILE: Final = f"{DATABASE_FILE}-shm"
MARKER_PREFIX: Final = f"{DATABASE_FILE}-id-"
IN_USE_LOCK_FILE: Final = "in_use.lock"
RESTORING: Final = "restoring"  # A folder with a checked backup that is about to be put in place.
USER_VERSION_OFFSET: Final = 60  # Where SQLite's file header keeps `PRAGMA user_version`, our id.
LONG_LOG_BYTES: Final = 16 * 1024 * 1024

_first_connection: Final = Lock()


class ForeignLogError(sqlite3.OperationalError):
    def __init__(self, folder: Path) -> None:
        super().__init__(
            f"{folder / DATABASE_FILE} was replaced, but {LOG_FILE} is still the log of the old "
            "database, and applying it would damage the games. To put a backup in place, run the "
            "restore command with the backup's folder."
        )


class InUseError(sqlite3.OperationalError):
    def __init__(self, folder: Path) -> None:
        super().__init__(f"{folder / DATABASE_FILE} is in use. Stop the server first.")


class CheckedConnection(sqlite3.Connection):
    """The settings name this as sqlite3's `factory`, so every command and server is checked."""

    _checkpointer: Checkpointer | None = None

    def __init__(self, database: str | Path, *args: Any, **kwargs: Any) -> None:
        if Path(database).name == DATABASE_FILE:
            self._checkpointer = checkpointer(Path(database).parent)
        super().__init__(database, *args, **kwargs)
        if self._checkpointer:
            self.executescript(PRAGMAS)

    def commit(self) -> None:
        """A server makes checkpoints in the background. A long command makes them here."""
        super().commit()
        is_command = current_thread() is main_thread()
        if is_command and self._checkpointer and self._checkpointer.log_bytes() > LONG_LOG_BYTES:
            with suppress(sqlite3.OperationalError):  # The commit itself has succeeded.
                self._checkpointer.run()


def checkpointer(folder: Path) -> Checkpointer:
    """This process's checkpointer. The first call checks the database, and opens it."""
    with _first_connection:
        try:
            return _start_using(folder)
        except OSError as error:  # As a database error, it is reported in one line.
            raise sqlite3.OperationalError(error) from error


@cache
def _start_using(folder: Path) -> Checkpointer:
    """Check the log, and take a shared lock that lasts until this process ends."""
    with suppress(InUseError), sole_use(folder):
        check_log(folder)
        if (folder / LOG_FILE).exists():  # The last process to use the database was killed.
            Checkpointer(folder / DATABASE_FILE).close()
        assign_new_id(folder)
    lock = _open_lock(folder)
    locks.lock(lock, locks.LOCK_SH)
    try:
        check_log(folder)  # Another process may have had the lock, and refused to go on.
        if (folder / RESTORING).exists():  # A restore was killed while this process was starting.
            raise sqlite3.OperationalError("A restore was interrupted. Start again to finish it.")
        opened = Checkpointer(folder / DATABASE_FILE)
    except (sqlite3.Error, OSError):
        os.close(lock)
        raise
    atexit.register(opened.close)
    return opened


@contextmanager
def sole_use(folder: Path) -> Iterator[None]:
    """Keep our other processes away from the database. Raise `InUseError` if one has it open."""
    lock = _open_lock(folder)
    try:
        if not locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB):
            raise InUseError(folder)
        yield
    finally:
        os.close(lock)


def check_log(folder: Path) -> None:
    """Raise `ForeignLogError` if the folder's log was written for another database file.

    Call it only while this process has no connection to that database: closing any descriptor of
    a file drops all the POSIX locks that the process holds on it.
    """
    database, log = folder / DATABASE_FILE, folder / LOG_FILE
    if not (database.exists() and log.exists() and log.stat().st_size):
        return
    if markers := _markers(folder):
        matches = markers == [folder / f"{MARKER_PREFIX}{_stored_id(database)}"]
    else:  # Version 1.0.0 wrote no marker, so all that we can do is look for damage.
        matches = is_intact(database)
    if not matches:
        raise ForeignLogError(folder)


def assign_new_id(folder: Path) -> None:
    """If the disk is full or the database is busy, this leaves no marker, which is safe."""
    for marker in _markers(folder):
        marker.unlink()
    new_id = 1 + secrets.randbelow(2**31 - 1)
    with (
        suppress(sqlite3.Error, OSError),
        closing(sqlite3.connect(folder / DATABASE_FILE, timeout=1)) as database,
    ):
        database.execute("PRAGMA journal_mode=WAL")  # Processes that did this at once would fail.
        database.execute(f"PRAGMA user_version = {new_id}")
        # The id must be in the database file itself, and not only in the log.
        is_busy, _, _ = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if not is_busy:
            (folder / f"{MARKER_PREFIX}{new_id}").touch()


def is_intact(database: Path) -> bool:
    # A read-only connection does not write the log into the database when it closes.
    with closing(sqlite3.connect(f"{database.absolute().as_uri()}?mode=ro", uri=True)) as reader:
        try:
            return reader.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
        except sqlite3.OperationalError:
            raise  # The file is locked or unreadable, which says nothing about its content.
        except sqlite3.DatabaseError:
            return False


def check_writable(folder: Path) -> None:
    """SQLite silently opens a file read-only if it cannot write to it, and fails only later."""
    for name in (DATABASE_FILE, LOG_FILE, LOG_INDEX_FILE):
        path = folder / name
        if path.exists() and not os.access(path, os.R_OK | os.W_OK):
            raise sqlite3.OperationalError(
                f"Cannot write to {path}. It is read-only, or belongs to another user."
            )


def database_files(folder: Path) -> list[Path]:
    """The database and the files that belong with it, as far as they exist."""
    names = (LOG_FILE, LOG_INDEX_FILE, f"{DATABASE_FILE}-journal", DATABASE_FILE)
    return [folder / name for name in names if (folder / name).exists()] + _markers(folder)


def finish_restore(folder: Path) -> None:
    """Move the files of `RESTORING` into place. If this is killed, calling it again finishes."""
    waiting = folder / RESTORING
    if not waiting.exists():
        return
    with file_lock(folder):
        if (waiting / DATABASE_FILE).exists():
            for path in set(database_files(folder)) - {folder / DATABASE_FILE}:
                path.unlink()
        for path in sorted(waiting.glob("*")):
            path.replace(folder / path.name)
        with suppress(FileNotFoundError):  # Another process has finished it.
            waiting.rmdir()


def _markers(folder: Path) -> list[Path]:
    return list(folder.glob(f"{MARKER_PREFIX}*"))


def _stored_id(database: Path) -> int:
    with database.open("rb") as file:
        file.seek(USER_VERSION_OFFSET)
        return int.from_bytes(file.read(4))


def _open_lock(folder: Path) -> int:
    return open_lock(folder / IN_USE_LOCK_FILE)
