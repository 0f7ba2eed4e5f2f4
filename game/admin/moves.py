"""A game's moves, as its page and the export show them."""

from datetime import datetime
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from game.core.kata import SENTENCES
from game.core.rules import Throw
from game.models import display_name
from game.records import Record, Seat


class MoveRow(NamedTuple):
    number: int
    seat: Seat | None  # This is None only if the player's row has been lost.
    throw: Throw
    wins: bool
    at: datetime
    by_stand_in: bool

    @property
    def player(self) -> str:
        return str(self.seat) if self.seat else display_name(self.throw.seat, "")

    @property
    def jump(self) -> str:
        if not self.throw.jump:
            return ""
        kind = f"▲ {_('Ladder')}" if self.throw.jump == "ladder" else f"▼ {_('Snake')}"
        return f"{kind} {self.throw.steps[-1]} → {self.throw.square}"

    @property
    def reply(self) -> str:
        """The sentence of `SnakesLadders.play`, with the number that the player has on screen."""
        sentences = SENTENCES.get(get_language(), SENTENCES["en"])
        sentence = sentences.won if self.wins else sentences.moved
        label = self.seat.label if self.seat else self.throw.seat
        return sentence.format(seat=label, square=self.throw.square)


def moves_of(game: Record) -> list[MoveRow]:
    return [
        MoveRow(index + 1, game.seat(throw.seat), throw, bool(state.winner), *game.marks[index])
        for index, (state, throw) in enumerate(game.history)
    ]
