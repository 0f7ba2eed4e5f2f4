"""The writes that a class makes to its games. Call these inside `changing`."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from django.db.models import Max, Q, QuerySet

from game.classes.grouping import needs_robot
from game.classes.models import Classroom, Place, Pupil, Table, TableQuerySet
from game.common.locks import lock
from game.core.tokens import TOKENS
from game.models import Game, Mode, Player, Status
from game.play.services.changes import refresh
from game.play.services.dealing import deal_hands
from game.play.services.seating import ROBOT, add_player

logger = logging.getLogger(__name__)


def add_table(classroom: Classroom, pupils: Sequence[Pupil]) -> None:
    """Start a game for these pupils. It has no `creator`, so no limit on new games counts it."""
    has_robot = needs_robot(len(pupils), classroom.size)
    setup = classroom.setup(seats=len(pupils) + has_robot)
    if len({pupil.browser for pupil in pupils}) > 1:
        mode = Mode.FRIEND
    else:
        mode = Mode.COMPUTER if has_robot else Mode.LOCAL
    game = Game.objects.create(
        mode=mode,
        status=Status.PLAYING,
        supervisor=classroom.code,
        hold=classroom.hold,
        **setup.columns(),
    )
    last = classroom.current_tables().aggregate(number=Max("number", default=0))["number"]
    table = classroom.tables.create(round=classroom.round, number=last + 1, series=game.series)
    for seat, pupil in enumerate(pupils, 1):
        add_player(game.pk, [pupil.browser], seat=seat, token=TOKENS[seat - 1], name=pupil.name)
        Place.objects.create(table=table, label=seat, pupil=pupil)
    if has_robot:  # It sits last, so it need not be woken until a pupil has thrown.
        add_player(game.pk, [], seat=len(pupils) + 1, token=TOKENS[len(pupils)], **ROBOT)
    deal_hands(game.pk, setup.rules)
    logger.info("Game %s created (class %s)", game.code, classroom.code)


def lock_tables(tables: TableQuerySet) -> QuerySet[Game]:
    """Return the games of these tables, to which no rematch can be added until the commit."""
    every_series = sorted(tables.values_list("series", flat=True))
    for series in every_series:
        lock(series)
    return Game.objects.filter(series__in=every_series)


@contextmanager
def changing_tables(tables: TableQuerySet) -> Iterator[QuerySet[Game]]:
    """Yield the games of these tables under their locks, and have their open pages updated.

    The write does not count as play, and only the latest game of each series is told at once.
    """
    games = lock_tables(tables)
    latest = [table.game for table in tables.with_games()]
    yield games
    refresh(games, at_once=latest)


@contextmanager
def changing_seats(places: Iterable[Place]) -> Iterator[QuerySet[Player]]:
    """Like `changing_tables`, but yield the players who sit in these places, in every game."""
    tables, seated = set(), Q(pk__in=[])
    for place in places:
        tables.add(place.table_id)
        seated |= Q(game__series=place.table.series, label=place.label)
    with changing_tables(Table.objects.filter(pk__in=tables)):
        yield Player.objects.filter(seated)
