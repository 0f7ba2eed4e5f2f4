"""Compares the migrations that a database has had with those in this code, over all apps."""

from collections.abc import Iterable
from functools import cache

from django import db
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

Migration = tuple[str, str]  # The app's label and the migration's name.


class NewerDatabaseError(db.DatabaseError):
    """A newer release has migrated the database. Django itself would not notice at start-up."""


def refuse_newer(connection: BaseDatabaseWrapper) -> None:
    refuse_unknown(MigrationRecorder(connection).applied_migrations())


def refuse_unknown(applied: Iterable[Migration]) -> None:
    if unknown := sorted(set(applied) - _known_migrations()):
        raise NewerDatabaseError(
            f"A newer version of the game has migrated it ({'.'.join(unknown[0])}). "
            "Upgrade the game, or restore a backup from before that upgrade."
        )


def is_behind(connection: BaseDatabaseWrapper) -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@cache
def _known_migrations() -> set[Migration]:
    on_disk = MigrationLoader(None).disk_migrations
    squashed = {(app, name) for one in on_disk.values() for app, name in one.replaces}
    return set(on_disk) | squashed
