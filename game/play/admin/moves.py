"""A game's moves, as its page and the export show them."""

from datetime import datetime
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from game.core.kata import SENTENCES
from game.core.rules import Throw
from game.core.tactics.rules import Hand
from game.kinds.questions.kind import Questions
from game.kinds.tactics.kind import Tactics
from game.models import display_name
from game.play.records import Record, Seat


class Asked(NamedTuple):
    """A move's question. A prompt has no answers, so its `given` is None."""

    text: str
    given: str | None
    right: list[str]
    correct: bool


class Played(NamedTuple):
    """A choice in Tactics. The die that was played is in the move's throw."""

    hand: Hand
    drawn: int  # The new face of that die.
    best: int  # The quickest die.
    cost: float  # The turns that the choice adds, on average, over the quickest die.


class MoveRow(NamedTuple):
    number: int
    seat: Seat | None  # This is None only if the player's row has been lost.
    start: int  # The square on which the token stood.
    throw: Throw
    wins: bool
    at: datetime
    by_stand_in: bool
    asked: Asked | None
    played: Played | None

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
    before = game.history[index - 1].state if index else game.rules.start
    after, throw = game.history[index]
    return MoveRow(
        number=index + 1,
        seat=game.seat(throw.seat),
        start=before.square_of(throw.seat),
        throw=throw,
        wins=bool(after.winner),
        at=game.marks[index].at,
        by_stand_in=game.marks[index].by_stand_in,
        asked=_asked(game, index),
        played=_played(game, index),
    )


def _asked(game: Record, index: int) -> Asked | None:
    """This reads the stored decision, because `move_fields` would also solve the board."""
    decision = game.decisions[index]
    if not (isinstance(game.kind, Questions) and decision):
        return None
    return Asked(*(decision[name] for name in Asked._fields))


def _played(game: Record, index: int) -> Played | None:
    """The first call for a board waits while it is solved, which takes about a second."""
    if not isinstance(game.kind, Tactics):
        return None
    hand = game.kind.hands(game, index)[game.history[index].throw.seat - 1]
    fields = game.kind.move_fields(game, index)
    return Played(hand, fields["drawn"], fields["best"], fields["cost"])
