"""Seating groups of pupils at new games, and ending those games. Call these inside `changing`."""

from collections.abc import Mapping, Sequence

from django.db.models import Max, QuerySet
from django.utils import timezone

from game.classes import memory
from game.classes.grouping import needs_robot
from game.classes.models import HOMEWORK_ROUND, Classroom, Lesson, Place, Pupil, Table
from game.models import Game, Hold, Mode, Series
from game.play.services import supervised
from game.play.services.changes import announce
from game.play.services.creating import NewGame, NewPlayer, create_games, person, robot
from game.play.setups import Setup

Starts = Mapping[int, memory.Start]  # By pupil.


def add_tables(
    classroom: Classroom, groups: Sequence[Sequence[Pupil]], known: Starts | None = None
) -> None:
    """Start a game for each group, in the current round. `known` saves time under the lock."""
    lesson = classroom.lessons.running().get()
    setup, size = lesson.setup, classroom.size
    starts = _starts([pupil for group in groups for pupil in group], setup, known or {})
    games = []
    for pupils in groups:
        players = [
            person(seat, [one.browser], name=one.name, has_stand_in=one.has_stand_in)
            for seat, one in enumerate(pupils, 1)
        ]
        games.append(_new_game(setup, pupils, players, needs_robot(len(pupils), size), starts))
    _seat(lesson, classroom.round, groups, games, classroom.hold)


def add_homework_table(
    homework: Lesson, setup: Setup, pupil: Pupil, browser: str, known: Starts
) -> None:
    players = [person(1, [browser], name=pupil.name)]
    game = _new_game(setup, [pupil], players, True, _starts([pupil], setup, known))
    _seat(homework, HOMEWORK_ROUND, [[pupil]], [game], hold="")


def end_tables(tables: QuerySet[Table]) -> None:
    running = tables.filter(ended_at=None)
    supervised.set_hold(Series.objects.filter(table__in=running), Hold.ENDED)
    running.update(ended_at=timezone.now())


def _starts(pupils: Sequence[Pupil], setup: Setup, known: Starts) -> Starts:
    decks = memory.decks_of([pupil.pk for pupil in pupils], setup)
    usable = {pk: start for pk, start in known.items() if decks.get(pk) == start.deck}
    unknown = {pk: deck for pk, deck in decks.items() if pk not in usable}
    return usable | memory.starts(unknown, setup)


def _new_game(
    setup: Setup, pupils: Sequence[Pupil], players: list[NewPlayer], has_robot: bool, starts: Starts
) -> NewGame:
    if len({browser for player in players for browser in player.browsers}) > 1:
        mode = Mode.FRIEND
    else:
        mode = Mode.COMPUTER if has_robot else Mode.LOCAL
    if has_robot:  # It sits last, so it need not be woken until a pupil has thrown.
        players = [*players, robot(len(players) + 1)]
    fresh = {label: starts[one.pk] for label, one in enumerate(pupils, 1) if one.pk in starts}
    decks = {label: start.deck for label, start in fresh.items()}
    setup = memory.with_decks(setup, [player.row for player in players], decks, fresh)
    return NewGame(Game(mode=mode), setup.for_seats(len(players)), players)


def _seat(
    lesson: Lesson,
    round_: int,
    groups: Sequence[Sequence[Pupil]],
    games: Sequence[NewGame],
    hold: str,
) -> None:
    """The games have no `creator`, so no limit on new games counts them."""
    create_games(games, is_supervised=True, hold=hold)
    of_round = {"classroom_id": lesson.classroom_id, "round": round_}
    tables = Table.objects.filter(**of_round)
    last = tables.aggregate(number=Max("number", default=0))["number"]
    Table.objects.bulk_create(
        Table(**of_round, lesson=lesson, number=number, series=game.row.series)
        for number, game in enumerate(games, last + 1)
    )
    Place.objects.bulk_create(
        Place(table=table, label=label, pupil=pupil)
        for table, pupils in zip(tables.filter(number__gt=last), groups, strict=True)
        for label, pupil in enumerate(pupils, 1)
    )
    for game in games:
        if game.players[0].row.has_stand_in:  # Robot is the first to throw.
            announce(game.row.code)
