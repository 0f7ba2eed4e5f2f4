"""A game's moves, as its page and the export show them."""

from datetime import datetime
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from game.core.kata import SENTENCES
from game.core.rules import Throw
from game.models import display_name
from game.play.history import Json, Seat
from game.play.records import Record


class MoveRow(NamedTuple):
    number: int
    seat: Seat | None  # This is None only if the player's row has been lost.
    start: int  # The square on which the token stood.
    throw: Throw
    wins: bool
    at: datetime
    by_stand_in: bool
    details: Json  # Whatever the game's kind adds.

    @property
    def player(self) -> str:
        return str(self.seat) if self.seat else display_name(self.throw.seat, "")

    @property
    def jump_name(self) -> str:
        if not self.throw.jump:
            return ""
        return _("Ladder") if self.throw.jump == "ladder" else _("Snake")

    @property
    def jump(self) -> str:
        if not self.throw.jump:
            return ""
        arrow = "▲" if self.throw.jump == "ladder" else "▼"
        return f"{arrow} {self.jump_name} {self.throw.steps[-1]} → {self.throw.square}"

    @property
    def reply(self) -> str:
        """The sentence of `SnakesLadders.play`, with the number that the player has on screen."""
        sentences = SENTENCES.get(get_language(), SENTENCES["en"])
        sentence = sentences.won if self.wins else sentences.moved
        label = self.seat.label if self.seat else self.throw.seat
        return sentence.format(seat=label, square=self.throw.square)


def moves_of(game: Record) -> list[MoveRow]:
    return [_move(game, index) for index in range(game.last)]


def _move(game: Record, index: int) -> MoveRow:
    move = game.moves[index]
    return MoveRow(
        number=index + 1,
        seat=game.seat(move.throw.seat),
        start=game.state_after(index).square_of(move.throw.seat),
        throw=move.throw,
        wins=bool(move.state.winner),
        at=move.at,
        by_stand_in=move.by_stand_in,
        details=game.kind.move_details(game, index),
    )
