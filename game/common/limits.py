"""The limit on how much one address may create in a minute."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from game.common.errors import TooManyGamesError
from game.common.locks import lock


def check_allowance(made: QuerySet[Any], creator: str) -> None:
    """Raise `TooManyGamesError` if the address is at its limit. Call it inside the transaction.

    It counts in the database, so that the limit holds across processes and restarts.
    """
    limit = settings.SNAKES_GAMES_PER_MINUTE
    if not limit or not creator:
        return
    lock(creator)
    a_minute_ago = timezone.now() - timedelta(minutes=1)
    if made.filter(creator=creator, created_at__gt=a_minute_ago).count() >= limit:
        raise TooManyGamesError
