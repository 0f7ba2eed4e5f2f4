"""The limit on how much one address may create in a minute."""

from datetime import timedelta
from typing import Any, Final

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from game.common.errors import RefusedError
from game.common.locks import lock

PERIOD: Final = timedelta(minutes=1)


def check_allowance(made: QuerySet[Any], creator: str, refusal: object) -> None:
    """Refuse with that sentence if the address is at its limit. Call it inside the transaction.

    It counts in the database, so that the limit holds across processes and restarts.
    """
    limit = settings.SNAKES_GAMES_PER_MINUTE
    if not limit or not creator:
        return
    lock(creator)
    if made.filter(creator=creator, created_at__gt=timezone.now() - PERIOD).count() >= limit:
        raise RefusedError(refusal, wait=PERIOD)
