"""`/healthz`, for load balancers and monitors."""

import logging
import secrets
import time
from threading import Lock
from typing import Final

from django import db
from django.contrib.sessions.models import Session
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.common import broadcast, lanes
from game.common.errors import first_line
from game.models import Game
from snakes_site import schema

logger = logging.getLogger(__name__)

# Anybody can call /healthz, so we test writing no more often than this.
WRITE_EVERY_SECONDS: Final = 1
WRITE_BYTES: Final = 32 * 1024  # More than a roll needs, so a nearly full disk fails this first.
LOCK_TIMEOUT_SECONDS: Final = 2
PROBES: Final = lanes.Lane(threads=2)


class DatabaseProbe:
    """Reads and writes, because reading still works on a full, locked or read-only database."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._next_write = 0.0

    def passes(self) -> bool:
        if not self._lock.acquire(timeout=LOCK_TIMEOUT_SECONDS):
            return False
        try:
            Game.objects.exists()
            if time.monotonic() >= self._next_write:
                schema.refuse_newer(db.connection)  # Another process may have been upgraded.
                self._write()
                self._next_write = time.monotonic() + WRITE_EVERY_SECONDS
        except db.Error as error:
            logger.warning("The database is unavailable: %s", first_line(error))
            return False
        finally:
            self._lock.release()
        return True

    @staticmethod
    def _write() -> None:
        """Overwrite one row. It is stored as an expired session, which Django ignores."""
        noise = secrets.token_hex(WRITE_BYTES // 2)
        Session.objects.update_or_create(
            session_key="healthz", defaults={"session_data": noise, "expire_date": timezone.now()}
        )


_database = DatabaseProbe()


@lanes.use(PROBES)
@never_cache
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    answers = {
        "database": _database.passes(),
        "channel_layer": broadcast.send("health", {"type": "health"}),
    }
    return JsonResponse(answers, status=200 if all(answers.values()) else 503)
