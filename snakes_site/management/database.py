"""What commands tell a host about the database."""

from contextlib import suppress

from django import db
from django.db.migrations.executor import MigrationExecutor

from game.errors import first_line
from game.models import Game


def name() -> str:
    stored_as = db.connection.settings_dict["NAME"]
    return str(stored_as) if db.connection.vendor == "sqlite" else f"{stored_as} on PostgreSQL"


def is_empty() -> bool:
    return Game._meta.db_table not in db.connection.introspection.table_names()


def absence() -> str:
    setting = "SNAKES_DATA_DIR" if db.connection.vendor == "sqlite" else "DATABASE_URL"
    return f"There is no database yet at {name()}. Run serve once, or correct {setting}."


def explain(error: db.Error) -> str:
    with suppress(db.Error):
        if is_empty():
            return absence()
        executor = MigrationExecutor(db.connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return f"The database {name()} is from an older version. Run serve or migrate first."
    return f"Cannot use the database: {first_line(error)}"
