"""Locks that hold across processes."""

from django.db import connection


def lock(*names: str) -> None:
    """Hold named locks until the transaction ends. SQLite already runs one writer at a time.

    They are taken in order, so two callers with the same names cannot deadlock.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            query = "SELECT pg_advisory_xact_lock(hashtext(name)) FROM unnest(%s::text[]) AS name"
            cursor.execute(query, [sorted(names)])
