"""The backups that nobody asked for: daily ones, and those before an upgrade or a restore.

They expire, so that what people delete does not stay in them for ever.
"""

import logging
import re
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Final

from django import db
from django.conf import settings
from django.core.management.base import CommandError
from django.utils import timezone

from game.common.errors import first_line
from snakes_site import addresses
from snakes_site.backends.sqlite import DATABASE_FILE
from snakes_site.management import backups, secret_key
from snakes_site.version import version

logger = logging.getLogger(__name__)

DAILY: Final = re.compile(r"daily-\d{4}-\d\d-\d\d")
BEFORE_UPGRADE: Final = re.compile(r"before-\d+\.\d+\.\w+-\d{4}-\d\d-\d\d")
REPLACED: Final = re.compile(r"replaced-\d{4}-\d\d-\d\d-\d{6}-\w+")
KEEP_FILE: Final = "keep"  # A backup that has a file of this name never expires.

OTHERS_KEPT: Final = 3  # Of upgrades, and as many of restores.
DAYS_KEPT: Final = 30
SPARE_BYTES: Final = 100 * 1024 * 1024  # A daily backup must leave this much for the games.


@dataclass(frozen=True)
class DailyStatus:
    latest: datetime | None
    kept: int
    is_due: bool
    lacks_room: bool


def longest_life_in_days() -> int:
    return max(DAYS_KEPT, int(settings.SNAKES_DAILY_BACKUPS))


def daily_status() -> DailyStatus | None:
    """None if this site makes no daily backups. It reads the disk, so every process agrees."""
    if db.connection.vendor != "sqlite" or not settings.SNAKES_DAILY_BACKUPS:
        return None
    made = _oldest_first(DAILY)
    latest = datetime.fromtimestamp(made[-1].stat().st_mtime, UTC) if made else None
    has_data = any(model._base_manager.exists() for model in addresses.models_with_a_creator())
    is_due = has_data and not _todays().exists()
    return DailyStatus(latest, len(made), is_due, is_due and not _has_room())


def back_up_daily_and_expire() -> None:
    with backups.one_at_a_time():
        status = daily_status()
        if status and status.lacks_room:
            logger.warning("Skipped the daily backup, because the disk is too full.")
        elif status and status.is_due:
            try:
                backups.back_up(_todays(), _key())
            except (OSError, sqlite3.Error, db.Error) as error:
                logger.warning("The daily backup failed: %s", first_line(error))
            else:
                logger.info("Backed up the database to %s.", _todays())
        _expire()


def back_up_before_upgrade() -> None:
    """Migrations do not run backwards, so rolling an upgrade back needs this backup."""
    folder = _parent() / f"before-{version()}-{timezone.now():%Y-%m-%d}"
    if folder.exists():
        return  # Otherwise a service that fails to migrate would make one at every restart.
    try:
        with backups.one_at_a_time():
            for daily in filter(_predates_daily_backups, _oldest_first(DAILY)):
                exempt(daily)
            backups.back_up(folder, _key())
    except (OSError, sqlite3.Error, db.Error) as error:
        raise CommandError(
            f"Cannot back up the database to {folder} before upgrading it: {error}. "
            "To upgrade without a backup, run the migrate command."
        ) from None
    logger.info("Backed up the database to %s before upgrading it.", folder)


def exempt(folder: Path) -> None:
    """Keep a backup of the host's from expiring, if its name would pass for an automatic one."""
    if any(kind.fullmatch(folder.name) for kind in (DAILY, BEFORE_UPGRADE, REPLACED)):
        (folder / KEEP_FILE).touch()


def _predates_daily_backups(folder: Path) -> bool:
    """Whether a release that made no daily backups wrote it, in which case the host named it."""
    uri = f"{(folder / DATABASE_FILE).as_uri()}?immutable=1"
    query = "SELECT count(*) FROM django_migrations WHERE app = 'snakes_site' AND name > '0002'"
    with suppress(sqlite3.Error), closing(sqlite3.connect(uri, uri=True)) as database:
        return not database.execute(query).fetchone()[0]
    return True


def _expire() -> None:
    cutoff = time.time() - longest_life_in_days() * 24 * 60 * 60
    # Turning daily backups off leaves the existing ones until they are too old.
    dailies = settings.SNAKES_DAILY_BACKUPS or DAYS_KEPT
    for kind, kept in {DAILY: dailies, BEFORE_UPGRADE: OTHERS_KEPT, REPLACED: OTHERS_KEPT}.items():
        made = _oldest_first(kind)
        for folder in made:
            if folder in made[:-kept] or folder.stat().st_mtime < cutoff:
                # The rename comes first, so that a kill leaves no half of a backup under its name.
                shutil.rmtree(folder.rename(_parent() / f"{backups.DRAFT_PREFIX}{folder.name}"))
                logger.info("Deleted the expired backup %s.", folder)


def _oldest_first(kind: re.Pattern[str]) -> list[Path]:
    named = (path for path in _parent().glob("*") if kind.fullmatch(path.name))
    folders = (path for path in named if path.is_dir() and not path.is_symlink())
    expiring = (folder for folder in folders if not (folder / KEEP_FILE).exists())
    return sorted(expiring, key=lambda folder: re.findall(r"\d{4}-\d\d-\d\d.*", folder.name))


def _has_room() -> bool:
    needed = Path(db.connection.settings_dict["NAME"]).stat().st_size + SPARE_BYTES
    # A host may have mounted another disk as the backups' folder.
    disk = _parent() if _parent().exists() else settings.SNAKES_DATA_DIR
    return shutil.disk_usage(disk).free >= needed


def _key() -> str | None:
    return settings.SECRET_KEY if secret_key.has_been_served_with() else None


def _todays() -> Path:
    return _parent() / f"daily-{timezone.now():%Y-%m-%d}"


def _parent() -> Path:
    return Path(settings.SNAKES_DATA_DIR, backups.AUTOMATIC_BACKUPS)
