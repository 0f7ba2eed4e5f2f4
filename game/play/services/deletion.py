"""Deleting games without breaking their series."""

from django.db.models import QuerySet

from game.common.batches import in_batches
from game.common.locks import lock
from game.models import Game, Series
from game.play.services.changes import announce
from game.play.signals import games_deleted


def delete_games(*, games: QuerySet[Game], quietly: bool = False) -> int:
    """Return how many were deleted. With `quietly`, open pages find out at their next check."""
    ids = list(games.values_list("pk", flat=True))
    return sum(in_batches(ids, lambda batch: _delete(games.filter(pk__in=batch), quietly)))


def _delete(games: QuerySet[Game], quietly: bool) -> int:
    doomed = list(games.values_list("pk", "code", "series"))
    ids = [pk for pk, _, _ in doomed]
    every_series = {series for _, _, series in doomed}
    lock(*every_series)
    # A move takes no lock on its series. Locking the rows keeps one from being stored meanwhile.
    rows = Game.objects.filter(pk__in=ids).order_by("pk").select_for_update()
    # A join here can take PostgreSQL minutes, while its statistics say that the table is empty.
    earlier = set(rows.values_list("previous", flat=True)) - {None, *ids}
    before = list(Game.objects.filter(pk__in=earlier).values_list("pk", "code", "series"))
    Game.objects.filter(pk__in=ids).delete()
    games_deleted.send(sender=None, series=every_series)
    Series.objects.filter(pk__in=every_series, games=None).delete()
    for pk, _, series in before:  # Link over each gap, or "Play again" would fork the series.
        after = Game.objects.filter(series=series, pk__gt=pk).order_by("pk").values("pk")[:1]
        Game.objects.filter(pk__in=after, previous=None).update(previous=pk)
    if not quietly:
        for _, code, _ in doomed + before:
            announce(code)
    return len(doomed)
