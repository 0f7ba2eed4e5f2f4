import sqlite3
from pathlib import Path
from typing import Any

from django import db
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from snakes_site.management import automatic_backups, backups, database, secret_key


class Command(BaseCommand):
    help = "Copy the SQLite database and the secret key into a new folder, while the server runs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, help="a folder that does not exist yet")

    def handle(self, *, folder: Path, **options: Any) -> None:
        if db.connection.vendor != "sqlite":
            raise CommandError("This copies SQLite only. Back PostgreSQL up with pg_dump.")
        source = Path(database.name())
        if not source.exists() or database.is_empty():
            raise CommandError(database.missing_message())
        has_key = secret_key.has_been_served_with()
        try:
            with backups.one_at_a_time():
                if folder.exists():
                    raise CommandError(
                        f"{folder} exists already. Name a new folder for each backup."
                    )
                backups.back_up(folder, settings.SECRET_KEY if has_key else None)
                automatic_backups.exempt(folder)
        except (OSError, sqlite3.Error, db.Error) as error:
            raise CommandError(f"Cannot back up {source} to {folder}: {error}") from None
        if not has_key:
            raise CommandError(
                f"Backed up {source} to {folder}, but without the secret key that holds the "
                "players' seats. Give this command the same SNAKES_SECRET_KEY as the server."
            )
        self.stdout.write(
            f"Backed up {source} and the secret key to {folder}. The restore command puts it back."
        )
