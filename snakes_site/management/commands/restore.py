import sqlite3
from pathlib import Path
from typing import Any

from django import db
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from snakes_site.backends.sqlite import DATABASE_FILE
from snakes_site.data_folder import SECRET_KEY_FILE
from snakes_site.management import backups


class Command(BaseCommand):
    help = "Replace the SQLite database and the secret key with a backup. Stop the server first."
    requires_system_checks = ()  # Django's checks would open the database that we are to replace.

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, help="a folder that the backup command made")

    def handle(self, *, folder: Path, **options: Any) -> None:
        if db.connection.vendor != "sqlite":
            raise CommandError("This restores SQLite only. Restore PostgreSQL with pg_restore.")
        try:
            if not (folder / DATABASE_FILE).is_file():
                raise CommandError(f"{folder} has no {DATABASE_FILE}. Name a backup's folder.")
            if folder.samefile(settings.SNAKES_DATA_DIR):
                raise CommandError(f"{folder} is the data folder itself. Name a backup's folder.")
            with backups.one_at_a_time():
                replaced = backups.restore(folder)
        except (OSError, sqlite3.Error, db.Error) as error:
            raise CommandError(f"Cannot restore {folder}: {error}") from None
        self.stdout.write(f"Restored {folder} to {settings.SNAKES_DATA_DIR}.")
        if replaced:
            self.stdout.write(f"What it replaced is kept in {replaced}.")
        if not (folder / SECRET_KEY_FILE).exists():
            self.stdout.write(
                "The backup has no secret key. Players keep their seats only if the server has "
                "the same key as when the backup was made."
            )
