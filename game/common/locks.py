"""Locks that hold across processes."""

from django.db import connection


def lock(name: str) -> None:
    """Hold a named lock until the transaction ends. SQLite already runs one writer at a time."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [name])
