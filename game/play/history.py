"""Who sits where, and what they have thrown. It is all that a kind of game needs to know."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from game.core.rules import Outcome, Rules, State, Throw
from game.models import Status, display_name

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Seat:
    """A place in a game, with its player and the browsers that may play it."""

    browsers: frozenset[str] = field(repr=False)
    number: int
    name: str
    is_computer: bool
    earlier_wins: int
    label: int
    token: str
    link_key: str = field(default="", repr=False)
    has_stand_in: bool = False
    has_left: bool = False
    seen_at: datetime | None = field(default=None, compare=False)
    has_look_alike: bool = False
    sits_out: bool = False  # They left after the game had ended, so they want no rematch.
    arrival: int = 0  # It is higher for those who sat down later, whichever seats they got.
    # What the game's kind carried over for this player from an earlier game.
    earlier_progress: Json | None = field(default=None, compare=False, repr=False)

    def __str__(self) -> str:
        return display_name(self.label, self.name)

    @property
    def is_person(self) -> bool:
        """Whether a person plays this seat, or can still come back to it."""
        return not (self.is_computer or self.has_left)

    @property
    def robot_throws(self) -> bool:
        return self.is_computer or self.has_left or self.has_stand_in


class Played(NamedTuple):
    """One move: the state that it led to, its throw, and what was stored with it."""

    state: State
    throw: Throw
    at: datetime
    by_stand_in: bool  # Whether Robot made it for a person.
    decision: Json  # What the player decided before the throw. In the plain game it is empty.

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.state, self.throw)

    @property
    def again(self) -> bool:
        return self.outcome.again


@dataclass(frozen=True, slots=True)
class History:
    """Until the game starts, `seats` has only those that are taken, and `deal` is empty."""

    rules: Rules
    deal: Json = field(repr=False)  # See `Kind.deal`.
    seats: tuple[Seat, ...]
    moves: tuple[Played, ...]

    @property
    def last(self) -> int:
        """The number of the latest move."""
        return len(self.moves)

    @property
    def state(self) -> State:
        return self.state_after(self.last)

    def state_after(self, moves: int) -> State:
        return self.moves[moves - 1].state if moves else self.rules.start

    @property
    def status(self) -> Status:
        if len(self.seats) < self.rules.seats:
            return Status.WAITING
        return Status.FINISHED if self.state.winner else Status.PLAYING

    @property
    def turn(self) -> int | None:
        return self.state.turn if self.status is Status.PLAYING else None

    def moves_by(self, seat: int | None) -> int:
        return sum(move.throw.seat == seat for move in self.moves)

    def seat(self, number: int | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.number == number), None)
