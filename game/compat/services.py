"""Old names in `game.services`. Most return False or None where today's services raise."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from django.utils import timezone

from game.core.rules import Outcome
from game.errors import DeclinedError
from game.records import Mark, Record
from game.services import returning, seating, series
from game.services.deletion import delete_games
from game.services.rolls import NewMove, make_move, store_moves, throw_dice
from game.services.seating import COMPUTER_NAME, create_game

__all__ = [
    "COMPUTER_NAME",
    "Roll",
    "claim_seat",
    "create_game",
    "delete_games",
    "join_game",
    "rematch",
    "roll",
    "share_screen",
    "store_rolls",
    "throw_dice",
]


class Roll(NamedTuple):
    game_id: int
    number: int
    outcome: Outcome


def roll(*, game: Record, seats: Collection[int], after: int) -> Roll:
    move = make_move(game=game, seats=seats, after=after)
    return Roll(move.game_id, move.number, move.outcome)


def store_rolls(rolls: Sequence[Roll]) -> list[bool]:
    mark = Mark(timezone.now(), by_stand_in=False)
    return store_moves([NewMove(*one, mark) for one in rolls])


def join_game(*, game: Record, browser: str, name: str = "") -> bool:
    return _succeeds(lambda: seating.take_seat(game=game, browser=browser, name=name))


def share_screen(*, game: Record, browser: str, name: str = "") -> bool:
    return _succeeds(lambda: seating.seat_beside(game=game, browser=browser, name=name))


def claim_seat(*, game: Record, seat: int, browser: str) -> bool:
    return _succeeds(lambda: returning.share_seat(game=game, seat=seat, browser=browser))


def rematch(*, game: Record, browser: str) -> str | None:
    try:
        return series.play_again(game=game, browser=browser)
    except DeclinedError:
        return None


def _succeeds(write: Callable[[], None]) -> bool:
    try:
        write()
    except DeclinedError:
        return False
    return True
