"""Making and restoring backups. A backup is a folder with the SQLite database and the key.

Call `back_up` and `restore` inside `one_at_a_time`.
"""

import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Final

from django import db
from django.conf import settings
from django.core.management.base import CommandError
from django.utils import timezone

from snakes_site import addresses, data_folder, schema
from snakes_site.backends import sqlite
from snakes_site.backends.sqlite import DATABASE_FILE
from snakes_site.data_folder import KEY_DIGEST_FILE, SECRET_KEY_FILE

AUTOMATIC_BACKUPS: Final = "backups"  # The folder for them, inside the data folder.
DRAFT_PREFIX: Final = ".unfinished-"
ABANDONED_AFTER_SECONDS: Final = 60 * 60


def back_up(folder: Path, key: str | None) -> None:
    with _draft_in(folder.parent) as draft:
        # This reads one snapshot and blocks no writer. SQLite's backup API would also copy the
        # file's unused space, with whatever was deleted from it.
        with db.connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(draft / DATABASE_FILE)])
        with closing(sqlite3.connect(draft / DATABASE_FILE, isolation_level=None)) as copy:
            addresses.clear_in_backup(copy)
            # Clear the database's id, so that the live database's log is never applied to the copy.
            copy.execute("PRAGMA user_version = 0")
        if key:
            data_folder.write_atomically(draft / SECRET_KEY_FILE, key)
        _publish(draft, folder)


def restore(backup: Path) -> Path | None:
    """Put a backup in the data folder. Return the folder that keeps what it replaced, if any.

    One rename decides it. Until then the old data is untouched. After it, whichever process opens
    the data folder next finishes the work if this one is killed.
    """
    folder = settings.SNAKES_DATA_DIR
    key = _key_in(backup)
    with sole_use(folder), _draft_in(folder) as draft:
        _copy_and_check(backup, draft)
        if key:
            data_folder.write_atomically(draft / SECRET_KEY_FILE, key)
            data_folder.write_atomically(draft / KEY_DIGEST_FILE, data_folder.key_digest(key))
        replaced = _keep_a_copy(folder, draft.with_name("replaced"))
        _publish(draft, folder / sqlite.RESTORING)
        sqlite.finish_restore(folder)
        sqlite.assign_new_id(folder)
    return replaced


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Wait for any other backup or restore of this site, and remove what killed ones left."""
    folder = settings.SNAKES_DATA_DIR
    with data_folder.file_lock(folder, "backup.lock"):
        for parent in (folder, folder / AUTOMATIC_BACKUPS):
            for scratch in parent.glob(f"{DRAFT_PREFIX}*"):
                shutil.rmtree(scratch, ignore_errors=True)
        yield


@contextmanager
def _draft_in(parent: Path) -> Iterator[Path]:
    """An empty folder that is deleted unless it is published, so no partial backup is left."""
    parent.mkdir(parents=True, exist_ok=True)
    for scratch in parent.glob(f"{DRAFT_PREFIX}*"):  # A recent one may be another site's.
        if time.time() - scratch.stat().st_mtime > ABANDONED_AFTER_SECONDS:
            shutil.rmtree(scratch, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix=DRAFT_PREFIX, dir=parent) as name:
        draft = Path(name, "backup")
        draft.mkdir(mode=0o700)
        yield draft


def _publish(draft: Path, folder: Path) -> None:
    """The files reach the disk before the folder gets its name, in case the power fails."""
    for path in draft.iterdir():
        with path.open("r+b") as file:
            os.fsync(file.fileno())
    draft.rename(folder)


@contextmanager
def sole_use(folder: Path) -> Iterator[None]:
    """Raise `InUseError` if any program has the database open, and keep our own away from it."""
    with sqlite.sole_use(folder):
        if _is_open_in_another_program(folder):
            raise sqlite.InUseError(folder)
        yield


def _is_open_in_another_program(folder: Path) -> bool:
    """Ask SQLite, because servers of version 1.0.0 do not take our file lock."""
    try:
        sqlite.check_log(folder)  # Opening the database would apply a foreign log.
        uri = f"{(folder / DATABASE_FILE).as_uri()}?mode=rw"
        with closing(sqlite3.connect(uri, uri=True, timeout=1)) as database:
            database.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        # Other errors mean that the database is missing or damaged, which a restore may replace.
        return getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
    return False


def _key_in(backup: Path) -> str | None:
    path = backup / SECRET_KEY_FILE
    if not path.exists():
        return None
    with suppress(UnicodeError):
        if key := data_folder.stored_key(backup):
            return key
    raise CommandError(f"The key file {path} is empty or damaged.")


def _copy_and_check(backup: Path, draft: Path) -> None:
    """Copy the backup's database into `draft` as one file, without ever opening the original."""
    original, copy = backup / DATABASE_FILE, draft / DATABASE_FILE
    sqlite.check_log(backup)
    for path in sqlite.database_files(backup):  # A copy of a crashed data folder has a log too.
        shutil.copyfile(path, draft / path.name)
    if not sqlite.is_intact(copy):
        raise CommandError(f"{original} is damaged. Try another backup.")
    with closing(sqlite3.connect(copy)) as database:  # Closing it writes the log into the file.
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
        if "game_game" not in tables:
            raise CommandError(f"{original} is not a database of this game.")
        schema.refuse_unknown(database.execute("SELECT app, name FROM django_migrations"))
    for path in set(sqlite.database_files(draft)) - {copy}:
        path.unlink()


def _keep_a_copy(folder: Path, draft: Path) -> Path | None:
    """Copy the database and the key into a folder that can itself be restored."""
    files = [*sqlite.database_files(folder), *folder.glob(SECRET_KEY_FILE)]
    if not files:
        return None
    draft.mkdir(mode=0o700)
    for path in files:
        shutil.copyfile(path, draft / path.name)
    replaced = folder / AUTOMATIC_BACKUPS / f"replaced-{timezone.now():%Y-%m-%d-%H%M%S-%f}"
    replaced.parent.mkdir(exist_ok=True)
    _publish(draft, replaced)
    return replaced
