"""Making and restoring backups. A backup is a folder with the SQLite database and the key."""

import logging
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Final

from django import db
from django.conf import settings
from django.core.management.base import CommandError
from django.utils import timezone

from snakes_site import data_folder, schema
from snakes_site.backends import sqlite
from snakes_site.backends.sqlite import DATABASE_FILE
from snakes_site.data_folder import KEY_DIGEST_FILE, SECRET_KEY_FILE
from snakes_site.management import secret_key
from snakes_site.version import version

logger = logging.getLogger(__name__)

AUTOMATIC_BACKUPS: Final = "backups"  # The folder for them, inside the data folder.


def back_up(folder: Path, key: str | None) -> None:
    """The folder gets its name only once it is complete, so a failure leaves no false backup."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=folder.parent) as scratch:
        draft = Path(scratch, "backup")
        draft.mkdir(mode=0o700)
        # Copying the file would miss the moves that are still in its write-ahead log.
        with closing(sqlite3.connect(draft / DATABASE_FILE)) as copy:
            db.connection.connection.backup(copy)
            copy.execute("PRAGMA user_version = 0")  # It must not pass for the live database.
        if key:
            data_folder.write_atomically(draft / SECRET_KEY_FILE, key)
        draft.rename(folder)


def back_up_before_upgrade() -> None:
    """Migrations do not run backwards, so rolling an upgrade back needs this backup."""
    name = f"before-{version()}-{timezone.now():%Y-%m-%d}"
    folder = settings.SNAKES_DATA_DIR / AUTOMATIC_BACKUPS / name
    if folder.exists():
        return  # Otherwise a service that fails to migrate would make one at every restart.
    try:
        back_up(folder, settings.SECRET_KEY if secret_key.has_been_served_with() else None)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(
            f"Cannot back up the database to {folder} before upgrading it: {error}. "
            "To upgrade without a backup, run the migrate command."
        ) from None
    logger.info("Backed up the database to %s before upgrading it.", folder)


def restore(backup: Path) -> Path | None:
    """Put a backup in the data folder. Return the folder that keeps what it replaced, if any."""
    folder = settings.SNAKES_DATA_DIR
    key = _key_in(backup)
    with sole_use(folder), tempfile.TemporaryDirectory(prefix=".unfinished-", dir=folder) as draft:
        database = _checked_copy(backup, Path(draft))
        replaced = _set_aside(folder)
        if key:
            data_folder.write_atomically(folder / SECRET_KEY_FILE, key)
            data_folder.write_atomically(folder / KEY_DIGEST_FILE, data_folder.key_digest(key))
        database.replace(folder / DATABASE_FILE)
        sqlite.assign_new_id(folder)
    return replaced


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
        # A database that is missing or damaged is just what a restore is for.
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


def _checked_copy(backup: Path, draft: Path) -> Path:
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
    return copy


def _set_aside(folder: Path) -> Path | None:
    """Move the database, and copy the key, into a folder that can itself be restored."""
    files, key_file = sqlite.database_files(folder), folder / SECRET_KEY_FILE
    if not files and not key_file.exists():
        return None
    (folder / AUTOMATIC_BACKUPS).mkdir(exist_ok=True)
    prefix = f"replaced-{timezone.now():%Y-%m-%d-%H%M%S}-"
    replaced = Path(tempfile.mkdtemp(prefix=prefix, dir=folder / AUTOMATIC_BACKUPS))
    if key_file.exists():
        shutil.copyfile(key_file, replaced / SECRET_KEY_FILE)
    for path in files:
        path.replace(replaced / path.name)
    return replaced
