"""What a class may do to its games. Call these inside a transaction.

None of it counts as play. `players` may span any number of games, and the cost does not grow.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import QuerySet
from django.utils import timezone

from game.common.locks import lock
from game.common.names import fold
from game.models import Game, Hold, Holder, Player, Series, Status
from game.play.services.changes import refresh


def set_hold(series: QuerySet[Series], hold: str, *, quietly: bool = False) -> None:
    """With `quietly`, open pages find out at their next check."""
    with _changing(series, quietly) as games:
        series.update(hold=hold)
        if not hold:  # The time of a pause does not count against whoever is on turn.
            games.filter(status=Status.PLAYING).update(resumed_at=timezone.now())


def rename(players: QuerySet[Player], name: str) -> None:
    with _changing(_series_of(players)):
        players.update(name=name, search_name=fold(name))


def remove(players: QuerySet[Player]) -> None:
    """Robot plays on for them, under no name."""
    with _changing(_series_of(players)):
        Holder.objects.filter(player__in=players).delete()
        players.update(name="", search_name="", has_left=True, has_stand_in=False)


def release(players: QuerySet[Player]) -> None:
    """Take these seats from every browser."""
    with _changing(_series_of(players)):
        Holder.objects.filter(player__in=players).delete()


def take_back(holders: QuerySet[Holder]) -> None:
    """Take these seats from the browsers that hold them, and from no others."""
    # The series are found through the holders, so they are locked and marked as changed first.
    # The locks last until the caller's transaction ends.
    with _changing(Series.objects.filter(pk__in=holders.values("player__game__series"))):
        pass
    holders.delete()


def hand_over(players: QuerySet[Player], browser: str) -> None:
    with _changing(_series_of(players)):
        Holder.objects.bulk_create(Holder(player=one, browser=browser) for one in players)
        _dismiss_stand_ins(players)


def set_stand_in(players: QuerySet[Player], has_stand_in: bool) -> bool:
    """Return whether any of them has a game. It counts for the latest, even if that is over."""
    with _changing(_series_of(players)):
        latest = players.filter(game__rematch=None)
        if has_stand_in:
            latest.update(has_stand_in=True)
        else:
            _dismiss_stand_ins(latest)
        return latest.exists()


def _dismiss_stand_ins(players: QuerySet[Player]) -> None:
    """The wait for their turn starts again, so that they are not at once marked as slow."""
    stood_in = players.filter(has_stand_in=True, game__rematch=None)
    games = Game.objects.filter(pk__in=stood_in.values("game"), status=Status.PLAYING)
    games.update(resumed_at=timezone.now())
    stood_in.update(has_stand_in=False)


def _series_of(players: QuerySet[Player]) -> QuerySet[Series]:
    return Series.objects.filter(pk__in=players.values("game__series"))


@contextmanager
def _changing(series: QuerySet[Series], quietly: bool = False) -> Iterator[QuerySet[Game]]:
    """Yield the games of these series, and have their open pages updated after the commit.

    An ended series needs no lock, because it gets no rematch. Its pages find out at their next
    check, as do those of any game that has a rematch already.
    """
    running = list(series.exclude(hold=Hold.ENDED).values_list("pk", flat=True))
    lock(*running)
    games = Game.objects.filter(series__in=series)
    yield games
    latest = Game.objects.filter(series__in=running, rematch=None)
    refresh(games, at_once=() if quietly else list(latest.values_list("code", flat=True)))
