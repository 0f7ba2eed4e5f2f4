import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from django import db
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from snakes_site.environment import SECRET_KEY_FILE


class Command(BaseCommand):
    help = "Copy the SQLite database and the secret key into a new folder, while the server runs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, help="a folder that does not exist yet")

    def handle(self, *, folder: Path, **options: Any) -> None:
        if db.connection.vendor != "sqlite":
            raise CommandError("This copies SQLite only. Back PostgreSQL up with pg_dump.")
        database = Path(db.connection.settings_dict["NAME"])
        if not database.exists():
            raise CommandError(f"There is no database at {database}. Is SNAKES_DATA_DIR right?")
        if folder.exists():
            raise CommandError(f"{folder} exists already. Name a new folder for each backup.")
        key = settings.SNAKES_DATA_DIR / SECRET_KEY_FILE
        try:
            folder.mkdir(mode=0o700, parents=True)
            db.connection.ensure_connection()
            # Copying the file would miss the moves that are still in its write-ahead log.
            with closing(sqlite3.connect(folder / database.name)) as copy:
                db.connection.connection.backup(copy)
            if key.exists():  # It signs the cookies that hold the players' seats.
                shutil.copy(key, folder)
        except (OSError, sqlite3.Error, db.Error) as error:
            raise CommandError(f"Cannot back up to {folder}: {error}") from None
        self.stdout.write(f"Backed up to {folder}. It works as a SNAKES_DATA_DIR.")
