"""Storing the results of tables that have ended, so that no report reads a year of moves."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Any, Final

from django.utils import timezone

from game.classes import results
from game.classes.models import Place, Result
from game.common.batches import in_batches
from game.common.locks import lock

# A move that was thrown just before its table ended may be stored just after.
SETTLED_AFTER: Final = timedelta(seconds=15)
PLACES_AT_ONCE: Final = 20


def store_results(places_at_once: int = PLACES_AT_ONCE) -> int:
    """Return how many places were counted. Reports are right before this has run, only slower."""
    settled = timezone.now() - SETTLED_AFTER
    due = Place.objects.filter(is_counted=False, table__ended_at__lt=settled)
    ids = list(due.values_list("pk", flat=True))
    return sum(in_batches(ids, _store, places_at_once))


def _store(ids: Sequence[int]) -> int:
    places = Place.objects.filter(pk__in=ids, is_counted=False)
    lock(*places.values_list("table__series", flat=True))
    Result.objects.bulk_create(
        Result(
            place_id=one.place,
            last_move=one.last_move,
            **{name: getattr(one, name) for name in ("deck", "right", "wrong", *results.COUNTS)},
        )
        for one in results.count(places)
    )
    return places.update(is_counted=True)


def forget_results(series: Collection[str], **kwargs: Any) -> None:
    """Some games of these series have been deleted, so their places must be counted again."""
    places = Place.objects.filter(table__series__in=series, is_counted=True)
    if Result.objects.filter(place__in=places).delete()[0]:
        places.update(is_counted=False)
