"""Seating groups of pupils at new games. Call it inside `changing`."""

from collections.abc import Sequence

from django.db.models import Max

from game.classes.grouping import needs_robot
from game.classes.models import Classroom, Place, Pupil, Table
from game.models import Game, Mode
from game.play.services.creating import NewGame, create_games, person, robot
from game.play.setups import Setup


def add_tables(classroom: Classroom, groups: Sequence[Sequence[Pupil]]) -> None:
    """Start a game for each group. They have no `creator`, so no limit on new games counts them."""
    setup = classroom.setup
    games = [_new_game(setup, pupils, classroom.size) for pupils in groups]
    create_games(games, is_supervised=True, hold=classroom.hold)
    last = classroom.current_tables().aggregate(number=Max("number", default=0))["number"]
    Table.objects.bulk_create(
        Table(classroom=classroom, round=classroom.round, number=number, series=game.row.series)
        for number, game in enumerate(games, last + 1)
    )
    tables = classroom.current_tables().filter(number__gt=last)
    Place.objects.bulk_create(
        Place(table=table, label=label, pupil=pupil)
        for table, pupils in zip(tables, groups, strict=True)
        for label, pupil in enumerate(pupils, 1)
    )


def _new_game(setup: Setup, pupils: Sequence[Pupil], size: int) -> NewGame:
    players = [person(seat, [one.browser], name=one.name) for seat, one in enumerate(pupils, 1)]
    has_robot = needs_robot(len(pupils), size)
    if has_robot:  # It sits last, so it need not be woken until a pupil has thrown.
        players.append(robot(len(pupils) + 1))
    if len({pupil.browser for pupil in pupils}) > 1:
        mode = Mode.FRIEND
    else:
        mode = Mode.COMPUTER if has_robot else Mode.LOCAL
    return NewGame(Game(mode=mode), setup.for_seats(len(players)), players)
