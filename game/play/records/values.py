"""A game as an immutable value. Nothing here touches the database."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone

from game.core.rules import CLASSIC, Outcome, Rules, State
from game.core.tokens import TOKENS
from game.models import Mode, Status, display_name
from game.play.kinds import PLAIN, Decision, Kind

# A cheap summary that differs whenever anything about a game does: its number of moves, its
# `changed_at`, and the code of its rematch.
Stamp = tuple[int, datetime, str | None]


@dataclass(frozen=True, slots=True)
class Seat:
    """A place in a game, with its player and the browsers that may play it."""

    browsers: frozenset[str] = field(repr=False)
    number: int
    name: str
    is_computer: bool
    earlier_wins: int
    label: int = 0
    token: str = ""
    link_key: str = field(default="", repr=False)
    has_stand_in: bool = False
    has_left: bool = False
    seen_at: datetime | None = field(default=None, compare=False)
    has_look_alike: bool = False
    sits_out: bool = False  # They left after the game had ended, so they want no rematch.
    arrival: int = 0  # It is higher for those who sat down later, whichever seats they got.

    def __str__(self) -> str:
        return display_name(self.label or self.number, self.name)

    @property
    def is_person(self) -> bool:
        """Whether a person plays this seat, or can still come back to it."""
        return not (self.is_computer or self.has_left)

    @property
    def robot_throws(self) -> bool:
        return self.is_computer or self.has_left or self.has_stand_in


class Mark(NamedTuple):
    """When a move was made, and whether Robot made it for a person."""

    at: datetime
    by_stand_in: bool


class Request(NamedTuple):
    """A visitor's request to be let into a seat."""

    id: int
    seat: int
    browser: str

    @property
    def check_number(self) -> int:
        """Two digits that both screens show, so that a player can check who is asking."""
        return 10 + sum(self.browser.encode()) * (self.id + 7) % 89


@dataclass(frozen=True, slots=True)
class Record:
    """A whole game at one moment. Until it starts, `seats` has only those that are taken."""

    id: int
    code: str
    mode: str
    rematch: str | None
    changed_at: datetime = field(compare=False)
    seats: tuple[Seat, ...]
    history: tuple[Outcome, ...]
    marks: tuple[Mark, ...] = ()
    rules: Rules = CLASSIC
    board_choice: str = "classic"
    counting: bool = False
    series: str = ""
    screen: str = field(default="", repr=False)
    rematch_asker: int | None = None  # The label of the player who asked for the rematch.
    resumed_at: datetime = field(default_factory=timezone.now)
    request: Request | None = None  # The one that is waiting for an answer.
    kind: Kind = PLAIN
    decisions: tuple[Decision, ...] = ()  # Like `marks`, it has one entry for each move.
    supervisor: str = ""  # The code of the class that runs it, if any.
    hold: str = ""  # One of `Hold`, if that class has stopped it.
    adding: bool = False
    created_at: datetime = field(default_factory=timezone.now, compare=False)
    refused_requests: tuple[Request, ...] = ()  # Those of the last hour that a player said no to.
    expired_requests: tuple[Request, ...] = ()  # Those of the last hour that nobody answered.

    @property
    def last(self) -> int:
        """The number of the latest move."""
        return len(self.history)

    @property
    def stamp(self) -> Stamp:
        return self.last, self.changed_at, self.rematch

    @property
    def state(self) -> State:
        return self.history[-1].state if self.history else self.rules.start

    @property
    def status(self) -> Status:
        if len(self.seats) < self.rules.seats:
            return Status.WAITING
        return Status.FINISHED if self.state.winner else Status.PLAYING

    @property
    def is_cancelled(self) -> bool:
        """Whether this is an invitation that everybody has left."""
        if self.status is not Status.WAITING:
            return False
        return not (self.screen or any(seat.is_person for seat in self.seats))

    @property
    def turn(self) -> int | None:
        return self.state.turn if self.status is Status.PLAYING else None

    @property
    def turn_since(self) -> datetime:
        return max(self.resumed_at, self.marks[-1].at) if self.marks else self.resumed_at

    @property
    def last_activity(self) -> datetime:
        return max(self.changed_at, self.turn_since)

    @property
    def robot_on_turn(self) -> int | None:
        turn = self.turn
        return turn if turn and self.seats[turn - 1].robot_throws and not self.hold else None

    @property
    def free_seats(self) -> list[int]:
        return [number for number in self.rules.seat_numbers if not self.seat(number)]

    @property
    def free_tokens(self) -> list[str]:
        return [token for token in TOKENS if all(seat.token != token for seat in self.seats)]

    @property
    def score(self) -> list[int]:
        """Each seat's wins in the series, this game included."""
        winner = self.state.winner
        return [seat.earlier_wins + (seat.number == winner) for seat in self.seats]

    def moves_by(self, seat: int | None) -> int:
        return sum(throw.seat == seat for _, throw in self.history)

    def seat(self, number: int | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.number == number), None)

    def seats_of(self, browser: str | None) -> list[int]:
        return [seat.number for seat in self.seats if browser in seat.browsers]

    def screen_mates(self, seat: Seat) -> list[Seat]:
        """Return a seat and the other seats that are played in the same browsers."""
        return [one for one in self.seats if one is seat or one.browsers & seat.browsers]

    def is_big_screen(self, browser: str | None) -> bool:
        return self.mode == Mode.SCREEN and browser == self.screen and not self.seats_of(browser)

    @property
    def big_screen_has_say(self) -> bool:
        """Whether a big screen helps to arrange the seats, as it does until the game starts."""
        return bool(self.screen) and self.status is Status.WAITING

    def can_be_vouched_for(self, seat: Seat) -> bool:
        """Whether anybody on another screen could let this person back in."""
        others = [one for one in self.seats if one not in self.screen_mates(seat)]
        return self.big_screen_has_say or any(one.is_person for one in others)

    def last_seen(self, seat: Seat) -> datetime | None:
        moves = zip(reversed(self.history), reversed(self.marks), strict=False)
        own = (at for (_, it), (at, stand_in) in moves if it.seat == seat.number and not stand_in)
        return max(filter(None, [seat.seen_at, next(own, None)]), default=None)

    def after(self, outcome: Outcome, mark: Mark, decision: Decision = None) -> "Record":
        return replace(
            self,
            history=(*self.history, outcome),
            marks=(*self.marks, mark),
            decisions=(*self.decisions, decision),
        )

    def with_moves_of(self, other: "Record") -> "Record":
        return replace(self, history=other.history, marks=other.marks, decisions=other.decisions)
