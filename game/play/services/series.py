"""Rematches."""

from collections.abc import Collection

from game.common.errors import RefusedError
from game.models import Game, Hold, Status
from game.play import records, refusals, supervision
from game.play.records import Record
from game.play.services.absence import come_back
from game.play.services.changes import announce, changing, notify_players, own_seats, player_rows
from game.play.services.creating import NewGame, create_games, person, robot
from game.play.setups import Setup
from game.play.signals import Occasion


def play_again(
    *,
    game: Record,
    browser: str,
    setup: Setup | None = None,
    online: Collection[int] = (),
    in_view: Collection[int] = (),
) -> str:
    """Return the code of the one game that follows this one, making it if a player asks.

    It has this game's setup unless another is given. Once it exists, anybody may follow to it.
    The seats that are `online` here begin it as not yet seen, where the others begin it as away.
    Robot goes on standing in for a player unless they have this game `in_view`.
    """
    if game.rematch:
        return game.rematch
    own_seats(game, browser)
    if game.status is not Status.FINISHED:
        raise RefusedError(refusals.NOT_OVER)
    setup = (setup or game.setup).with_fresh_board()
    with changing(game) as game:
        if game.hold == Hold.ENDED:
            raise RefusedError(refusals.NOT_IN_PLAY)
        return game.rematch or _follow(game, setup, browser, online, in_view)


def arrive(*, code: str, browser: str) -> None:
    """Whoever follows the others to a later game is back, so Robot stops throwing for them."""
    for later in filter(None, records.load([code])):
        if any(seat.has_stand_in and browser in seat.browsers for seat in later.seats):
            come_back(game=later, browser=browser)


def _follow(
    game: Record, setup: Setup, browser: str, online: Collection[int], in_view: Collection[int]
) -> str:
    own = own_seats(game, browser)
    if any(seat.sits_out for seat in own):  # They have changed their mind.
        player_rows(game, own).update(sits_out=False)
    players, others = [], []
    for seat, wins in zip(game.seats, game.score, strict=True):
        number = seat.number - 1 or game.rules.seats
        kept = {"label": seat.label, "token": seat.token}
        if seat.has_left or (seat.sits_out and seat not in own):
            players.append(robot(number, **kept))
            continue
        player = person(
            number,
            seat.browsers,
            name=seat.name,
            is_computer=seat.is_computer,
            has_stand_in=seat.has_stand_in and seat not in own and seat.number not in in_view,
            earlier_wins=wins,
            earlier_progress=game.kind.carried_over(game, seat.number, setup.kind),
            seen_at=None if seat.number in online else game.last_seen(seat),
            **kept,
        )
        players.append(player)
        if seat not in own:
            others.append(seat.number)
    following = Game(
        previous_id=game.id,
        series_id=game.series,
        asked_by=own[0].label,
        mode=game.mode,
        screen=game.screen,
    )
    if game.is_supervised:
        rows = [one.row for one in players]
        setup = supervision.supervisor.adjust_rematch(game.series, setup, rows)
    create_games([NewGame(following, setup, sorted(players, key=lambda one: one.row.seat))])
    announce(following.code)  # A robot may be the first to throw.
    notify_players(game.code, others, Occasion.REMATCH)
    return following.code
