"""The site's own housekeeping."""

from typing import Final

from django.conf import settings
from django.db import connection

from game.common import housekeeping
from snakes_site.addresses import forget_addresses
from snakes_site.backends import sqlite
from snakes_site.management.automatic_backups import back_up_daily_and_expire

CHECKPOINT_SECONDS: Final = 3
CHORE_SECONDS: Final = 10 * 60


def add() -> None:
    housekeeping.add(forget_addresses, every_seconds=CHORE_SECONDS)
    housekeeping.add(back_up_daily_and_expire, every_seconds=CHORE_SECONDS)
    if connection.vendor == "sqlite":
        housekeeping.add(checkpoint, every_seconds=CHECKPOINT_SECONDS)


def checkpoint() -> None:
    with connection.wrap_database_errors:
        sqlite.checkpointer(settings.SNAKES_DATA_DIR).run()
