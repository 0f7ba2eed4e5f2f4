"""Facts and messages about the database, for the commands."""

from django import db

from game.common.errors import first_line
from game.models import Game
from snakes_site import schema


def name() -> str:
    stored_as = db.connection.settings_dict["NAME"]
    return str(stored_as) if db.connection.vendor == "sqlite" else f"{stored_as} on PostgreSQL"


def is_empty() -> bool:
    """Whether the database has never been migrated."""
    return Game._meta.db_table not in db.connection.introspection.table_names()


def missing_message() -> str:
    setting = "SNAKES_DATA_DIR" if db.connection.vendor == "sqlite" else "DATABASE_URL"
    return f"There is no database yet at {name()}. Run serve once, or correct {setting}."


def explain(error: db.Error) -> str:
    """One line about a command's database error, with the underlying cause if we can find it."""
    try:
        if is_empty():
            return missing_message()
        schema.refuse_newer(db.connection)
        if schema.is_behind(db.connection):
            return f"The database {name()} is from an older version. Run serve or migrate first."
    except schema.NewerDatabaseError as cause:
        error = cause
    except db.Error:
        pass
    return f"Cannot use the database: {first_line(error)}"
