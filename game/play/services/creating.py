"""Making games. A new game, a rematch and a class's tables are all made by `create_games`."""

import logging
from collections.abc import Collection, Sequence
from typing import Any, Final, NamedTuple, TypeVar

from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from game.common.codes import new_link_key
from game.common.limits import check_allowance
from game.core.tokens import TOKENS
from game.models import Game, Holder, Mode, Player, Series, Status
from game.play import refusals
from game.play.setups import Setup

logger = logging.getLogger(__name__)

ROBOT_NAME: Final = "Robot"  # This is the same word in every language.

Row = TypeVar("Row", bound=Model)


class NewPlayer(NamedTuple):
    row: Player  # Not yet saved.
    browsers: Collection[str]


class NewGame(NamedTuple):
    row: Game  # Not yet saved. It has no `series` yet if it is the first of one.
    setup: Setup
    players: Sequence[NewPlayer]  # If they fill the seats, the game starts at once.


def person(seat: int, browsers: Collection[str], **columns: Any) -> NewPlayer:
    usual = {"label": seat, "token": TOKENS[seat - 1], "seen_at": timezone.now()}
    return NewPlayer(Player(seat=seat, link_key=new_link_key(), **usual | columns), browsers)


def robot(seat: int, **columns: Any) -> NewPlayer:
    return person(seat, (), name=ROBOT_NAME, is_computer=True, **columns)


@transaction.atomic
def create_game(
    setup: Setup,
    *,
    browser: str,
    mode: str = Mode.FRIEND,
    names: Sequence[str] = (),
    token: str = "",
    creator: str = "",
) -> Game:
    """Make the game that a visitor asks for. `names` and `token` begin with their own."""
    check_allowance(Game.objects.all(), creator, refusals.TOO_MANY_GAMES)
    name_of = dict(enumerate(names, 1))
    token_of = dict(enumerate(sorted(TOKENS, key=lambda one: one != token), 1))
    taken = setup.rules.seat_numbers[: {Mode.FRIEND: 1, Mode.SCREEN: 0}.get(Mode(mode))]
    players = [
        robot(seat, token=token_of[seat])
        if mode == Mode.COMPUTER and seat > 1
        else person(seat, [browser], name=name_of.get(seat, ""), token=token_of[seat])
        for seat in taken
    ]
    row = Game(mode=mode, creator=creator, screen=browser if mode == Mode.SCREEN else "")
    create_games([NewGame(row, setup, players)])
    return row


def create_games(games: Sequence[NewGame], **series_columns: Any) -> None:
    """Save any number of games in a fixed number of queries. Call it inside a transaction."""
    new_series = []
    for row, setup, players in games:
        for column, value in setup.columns().items():
            setattr(row, column, value)
        if not row.series_id:
            row.series = Series(**series_columns)
            new_series.append(row.series)
        if len(players) == setup.rules.seats:
            row.status = Status.PLAYING
            row.deal = setup.kind.deal([player.row.is_computer for player in players])
        for player in players:
            player.row.game = row
    Series.objects.bulk_create(new_series)
    _insert([game.row for game in games])
    add_players([player for game in games for player in game.players])
    for kind in {type(game.setup.kind) for game in games}:
        kind.attach({row: setup.kind for row, setup, _ in games if type(setup.kind) is kind})
    for game in games:
        logger.info("Game %s created (%s)", game.row.code, game.row.mode)


def add_players(players: Sequence[NewPlayer]) -> None:
    _insert([player.row for player in players])
    Holder.objects.bulk_create(
        Holder(player=row, browser=browser) for row, browsers in players for browser in browsers
    )


def _insert(rows: Sequence[Row]) -> None:
    """Save rows and learn their ids. SQLite before 3.35 tells only one id at a time."""
    if rows and connection.features.can_return_rows_from_bulk_insert:
        type(rows[0])._default_manager.bulk_create(rows)
    else:
        for row in rows:
            row.save()
