"""Copies every table of every installed app from SQLite to PostgreSQL.

Django's `dumpdata` and `loaddata` would round times to milliseconds, reuse the ids of deleted rows,
and save the rows one at a time.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final

from django import db
from django.apps import apps
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection, models, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.utils import ConnectionHandler

from game.common.errors import first_line
from snakes_site import schema
from snakes_site.backends import sqlite
from snakes_site.management import backups, database, preparation

SOURCE: Final = "source"  # The alias of the SQLite database, while this command runs.
# A server fills these by itself, so rows in them do not mean that anybody has used the database.
HOUSEKEEPING: Final = {
    "auth.Permission",
    "contenttypes.ContentType",
    "game.FaceCounts",
    "sessions.Session",
    "snakes_site.KeyDigest",
}


class Command(BaseCommand):
    help = "Copy the data folder's SQLite database into the empty one that DATABASE_URL names."

    def handle(self, **options: Any) -> None:
        path = settings.SNAKES_DATA_DIR / sqlite.DATABASE_FILE
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to move to.")
        if not path.exists():
            raise CommandError(f"There is no SQLite database at {path}. Correct SNAKES_DATA_DIR.")
        try:
            with _open_source(path) as source:
                preparation.migrate()
                rows = _copy_everything(source)
        except (OSError, sqlite3.Error, db.Error) as error:
            raise CommandError(f"Nothing was moved: {first_line(error)}") from None
        self.stdout.write(
            f"Copied {rows} rows to {database.name()}. {path} is no longer needed.\n"
            "Keep the same secret key, or every player loses their seats."
        )


@contextmanager
def _open_source(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """No server may use it meanwhile, or the moves that it stored would be left behind."""
    with backups.sole_use(path.parent):
        sqlite.check_log(path.parent)
        databases = {"default": {}, SOURCE: {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
        source = db.connections[SOURCE] = ConnectionHandler(databases)[SOURCE]
        try:
            schema.refuse_newer(source)
            if schema.is_behind(source):
                raise CommandError(
                    f"{path} is from an older version. First run serve once without DATABASE_URL."
                )
            yield source
        finally:
            source.close()


@transaction.atomic
def _copy_everything(source: BaseDatabaseWrapper) -> int:
    """Foreign keys are checked at the commit, so the order of the tables does not matter."""
    every_model = apps.get_models(include_auto_created=True)
    tables = {model._meta.db_table: model for model in every_model if not model._meta.proxy}
    names = ", ".join(map(connection.ops.quote_name, tables))
    with connection.cursor() as cursor:
        cursor.execute(f"LOCK TABLE {names}")
        for table, model in tables.items():
            if model._meta.label not in HOUSEKEEPING and model._base_manager.exists():
                raise CommandError(
                    f"{database.name()} already has rows in {table}. Name an empty database."
                )
        cursor.execute(f"TRUNCATE {names}")
    rows = sum(map(_copy_table, tables.values()))
    _continue_ids(source, tables)
    return rows


def _copy_table(model: type[models.Model]) -> int:
    """The ORM converts each value from SQLite's form to PostgreSQL's, and COPY writes them."""
    table, quote = model._meta.db_table, connection.ops.quote_name
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    rows = model._base_manager.using(SOURCE).order_by().values_list(*(f.attname for f in fields))
    columns = ", ".join(quote(str(field.column)) for field in fields)
    target = db.connections["default"]  # `connection` is a proxy, which is slow in this loop.
    try:
        with target.cursor() as cursor, target.wrap_database_errors:
            with cursor.copy(f"COPY {quote(table)} ({columns}) FROM STDIN") as copy:
                for row in rows.iterator():
                    values = zip(fields, row, strict=True)
                    copy.write_row([field.get_db_prep_save(one, target) for field, one in values])
            return int(cursor.rowcount)
    except db.DataError as error:
        raise CommandError(f"Nothing was moved. In {table}: {first_line(error)}") from None


def _continue_ids(source: BaseDatabaseWrapper, tables: dict[str, type[models.Model]]) -> None:
    """Have new ids follow the highest that SQLite ever gave out, even to a row since deleted."""
    with source.cursor() as reader, connection.cursor() as writer:
        reader.execute("SELECT name, seq FROM sqlite_sequence WHERE seq > 0")
        for table, last_id in reader.fetchall():
            if table in tables:
                arguments = [connection.ops.quote_name(table), tables[table]._meta.pk.column]
                writer.execute(
                    "SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [*arguments, last_id]
                )
