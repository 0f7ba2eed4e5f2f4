"""New games, and who sits where until they start."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any, Final

from django.db import transaction
from django.utils import timezone

from game.common.codes import new_link_key
from game.common.errors import RefusedError
from game.common.limits import check_allowance
from game.core.questions import Question
from game.core.rules import CLASSIC, SEAT_COUNTS, Rules
from game.core.tokens import TOKENS
from game.models import Game, Holder, Mode, Player, Status
from game.play import refusals
from game.play.records import Record
from game.play.services.changes import changing, game_row, notify_players, own_seats, player_rows
from game.play.services.dealing import deal_hands
from game.play.services.setups import Setup
from game.play.signals import Occasion

logger = logging.getLogger(__name__)

COMPUTER_NAME: Final = "Robot"  # This is the same word in both languages.
ROBOT: Final[dict[str, Any]] = {"name": COMPUTER_NAME, "is_computer": True}
# This is long enough to reload a page, or to send the invitation from another app.
FREE_AFTER: Final = timedelta(seconds=25)


@transaction.atomic
def create_game(
    *,
    browser: str,
    creator: str = "",
    mode: str = Mode.FRIEND,
    name: str = "",
    name2: str = "",
    more_names: Sequence[str] = (),
    token: str = "",
    rules: Rules = CLASSIC,
    board_choice: str = "classic",
    counting: bool = False,
    questions: Sequence[Question] = (),
    robots: str = "",
    adding: bool = False,
) -> Game:
    check_allowance(Game.objects.all(), creator)
    game = Game.objects.create(
        mode=mode,
        status=Status.WAITING if mode in {Mode.FRIEND, Mode.SCREEN} else Status.PLAYING,
        creator=creator,
        screen=browser if mode == Mode.SCREEN else "",
        **Setup(rules, board_choice, counting, questions, robots, adding).columns(),
    )
    names = dict(enumerate([name, name2, *more_names], 1))
    tokens = sorted(TOKENS, key=lambda one: one != token)
    for seat in rules.seat_numbers[: {Mode.FRIEND: 1, Mode.SCREEN: 0}.get(Mode(mode))]:
        if mode == Mode.COMPUTER and seat > 1:
            add_player(game.pk, [], seat=seat, token=tokens[seat - 1], **ROBOT)
        else:
            name = names.get(seat, "")
            add_player(game.pk, [browser], seat=seat, token=tokens[seat - 1], name=name)
    if game.status == Status.PLAYING:
        deal_hands(game.pk, rules)
    logger.info("Game %s created (%s)", game.code, mode)
    return game


def take_seat(*, game: Record, browser: str, name: str = "", token: str = "") -> None:
    with changing(game) as game:
        if game.seats_of(browser):
            raise RefusedError(refusals.ALREADY_SEATED)
        _fill_free_seat(game, [browser], token, name=name)
        notify_players(game.code, [one.number for one in game.seats], Occasion.JOINED)


def seat_beside(*, game: Record, browser: str, name: str = "", token: str = "") -> None:
    """Give a free seat to somebody who shares a player's screen."""
    with changing(game) as game:
        browsers = own_seats(game, browser)[0].browsers
        _fill_free_seat(game, browsers, token, name=name)


def seat_robot(*, game: Record, browser: str) -> None:
    with changing(game) as game:
        _require_say_in_lobby(game, browser)
        if len(game.free_seats) == 1:
            _require_person(game)
        _fill_free_seat(game, [], "", **ROBOT)


def free_seat(*, game: Record, browser: str, seat: int, sightings: Mapping[int, datetime]) -> None:
    """Take away a robot, somebody on this browser's own screen, or somebody who has gone.

    `sightings` says when each seat last had the game open, where that is not stored yet.
    """
    with changing(game) as game:
        _require_say_in_lobby(game, browser)
        taken = game.seat(seat)
        if taken is None:
            raise RefusedError(refusals.NOT_YOUR_SEAT)
        if taken.is_person and browser not in taken.browsers:
            since = timezone.now() - FREE_AFTER
            if any(seen and seen > since for seen in (taken.seen_at, sightings.get(seat))):
                raise RefusedError(refusals.STILL_HERE)
        player_rows(game, [taken]).delete()


def start_early(*, game: Record, browser: str) -> None:
    with changing(game) as game:
        _require_say_in_lobby(game, browser)
        if len(game.seats) < SEAT_COUNTS[0]:
            raise RefusedError(refusals.NOT_ENOUGH_PLAYERS)
        _require_person(game)
        for number, seat in enumerate(game.seats, 1):
            player_rows(game, [seat]).update(seat=number, label=number, token=seat.token)
        _start(game, [seat.browsers for seat in game.seats])


def choose_token(*, game: Record, browser: str, seat: int, token: str) -> None:
    with changing(game) as game:
        chooser = game.seat(seat)
        if chooser not in own_seats(game, browser):
            raise RefusedError(refusals.NOT_YOUR_SEAT)
        if game.status is Status.FINISHED:
            raise RefusedError(refusals.NOT_IN_PLAY)
        if token not in {*game.free_tokens, chooser.token}:
            raise RefusedError(refusals.TOKEN_TAKEN)
        player_rows(game, [chooser]).update(token=token)


def add_player(game_id: int, browsers: Iterable[str], **fields: Any) -> None:
    defaults = {"label": fields["seat"], "link_key": new_link_key(), "seen_at": timezone.now()}
    player = Player.objects.create(game_id=game_id, **defaults | fields)
    Holder.objects.bulk_create(Holder(player=player, browser=browser) for browser in browsers)


def _require_lobby(game: Record) -> None:
    if game.status is not Status.WAITING:
        raise RefusedError(refusals.STARTED)
    if game.is_cancelled:
        raise RefusedError(refusals.CANCELLED)


def _require_say_in_lobby(game: Record, browser: str) -> None:
    """The players arrange their lobby, and so does its big screen."""
    if not game.is_big_screen(browser):
        own_seats(game, browser)
    _require_lobby(game)


def _require_person(game: Record) -> None:
    if not any(seat.is_person for seat in game.seats):
        raise RefusedError(refusals.ONLY_ROBOTS)


def _fill_free_seat(game: Record, browsers: Iterable[str], token: str, **fields: Any) -> None:
    """Fill the lowest free seat, with the token that was asked for if nobody has it."""
    _require_lobby(game)
    seat, *still_free = game.free_seats
    token = token if token in game.free_tokens else game.free_tokens[0]
    add_player(game.id, browsers, seat=seat, token=token, **fields)
    if not still_free:
        _start(game, [*(one.browsers for one in game.seats), frozenset(browsers)])


def _start(game: Record, holders: list[frozenset[str]]) -> None:
    on_one_screen = game.mode == Mode.FRIEND and len(set(holders)) == 1
    mode = Mode.LOCAL if on_one_screen else game.mode
    now = timezone.now()
    game_row(game).update(status=Status.PLAYING, mode=mode, seats=len(holders), resumed_at=now)
    deal_hands(game.id, game.rules)
    notify_players(game.code, [1], Occasion.TURN)
    logger.info("Game %s started (%s)", game.code, mode)
