"""Forgets network addresses once the limits no longer need them.

The limits on new games, boards, sets and classes count by `creator`, a keyed hash of an address.
The secret key lies beside the database, and with it anybody could reverse that hash. django-axes
stores the plain address of each admin login.
"""

import sqlite3
from collections.abc import Sequence
from datetime import timedelta
from typing import Any, Final

from axes.models import AccessAttempt, AccessLog
from django.apps import apps
from django.conf import settings
from django.db.models import Model, QuerySet
from django.utils import timezone

from game.common.batches import in_batches

NEEDED_FOR: Final = timedelta(minutes=10)


def models_with_a_creator() -> list[type[Model]]:
    return [
        model
        for model in apps.get_models()
        if any(field.name == "creator" for field in model._meta.concrete_fields)
    ]


def forget_addresses() -> None:
    moment = timezone.now() - NEEDED_FOR
    for model in models_with_a_creator():
        _update(model._base_manager.filter(created_at__lt=moment).exclude(creator=""), creator="")
    _update(
        AccessLog.objects.filter(attempt_time__lt=moment, ip_address__isnull=False), ip_address=None
    )
    lockout = timedelta(hours=settings.AXES_COOLOFF_TIME)
    failures = AccessAttempt.objects.filter(attempt_time__lt=timezone.now() - lockout)
    if failures.exists():
        failures.delete()


def clear_in_backup(copy: sqlite3.Connection) -> None:
    """This is plain SQL, because the copy may have an earlier release's tables."""
    copy.execute("PRAGMA secure_delete=ON")
    columns = copy.execute(
        "SELECT tables.name, columns.name FROM sqlite_master AS tables "
        "JOIN pragma_table_info(tables.name) AS columns WHERE tables.type = 'table'"
    )
    for table, column in columns.fetchall():
        if column in {"creator", "ip_address"}:
            empty = "''" if column == "creator" else "NULL"
            copy.execute(f"UPDATE {table} SET {column} = {empty} WHERE {column} != ''")  # noqa: S608


def _update(rows: QuerySet[Any], **values: object) -> None:
    """In batches, because the first run after an upgrade may find every game ever played."""

    def update(batch: Sequence[int]) -> int:
        return rows.filter(pk__in=batch).update(**values)

    sum(in_batches(list(rows.values_list("pk", flat=True)), update, 500))
