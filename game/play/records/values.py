"""A game as an immutable value. Nothing here touches the database."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Final, Literal, NamedTuple

from game.core.tokens import TOKENS
from game.models import Mode, Status
from game.play.history import History, Played, Seat
from game.play.kinds import Kind
from game.play.setups import Setup

# A cheap summary that differs whenever anything about a game does: its number of moves, its
# `changed_at`, and the code of its rematch.
Stamp = tuple[int, datetime, str | None]

REQUEST_LIFE: Final = timedelta(minutes=5)
REQUEST_MEMORY: Final = timedelta(hours=1)  # How long one counts against the limit on asking.

RequestStatus = Literal["waiting", "refused", "withdrawn", "expired"]


class Request(NamedTuple):
    """A visitor's request to be let into a seat."""

    id: int
    seat: int
    browser: str
    status: RequestStatus
    made_at: datetime

    @property
    def check_number(self) -> int:
        """Two digits that both screens show, so that a player can check who is asking."""
        return 10 + sum(self.browser.encode()) * (self.id + 7) % 89


@dataclass(frozen=True, slots=True)
class Record(History):
    """A whole game at one moment."""

    id: int
    code: str
    mode: str
    setup: Setup
    screen: str = field(repr=False)  # The browser of its big screen, if any.
    requests: tuple[Request, ...]  # Those of the last hour, in any game of its series.
    series: str
    is_supervised: bool  # Whether a class runs it.
    hold: str  # One of `Hold`, if that class has stopped it.
    rematch: str | None
    rematch_asker: int | None  # The label of the player who asked for the rematch.
    created_at: datetime = field(compare=False)
    changed_at: datetime = field(compare=False)
    resumed_at: datetime

    @property
    def kind(self) -> Kind:
        return self.setup.kind

    @property
    def request(self) -> Request | None:
        """The request that has waited longest for an answer."""
        return next(iter(self.waiting_requests), None)

    @property
    def waiting_requests(self) -> list[Request]:
        return [one for one in self.requests if one.status == "waiting"]

    @property
    def refused_requests(self) -> list[Request]:
        return [one for one in self.requests if one.status == "refused"]

    def last_request_of(self, browser: str) -> Request | None:
        return next((one for one in reversed(self.requests) if one.browser == browser), None)

    @property
    def stamp(self) -> Stamp:
        return self.last, self.changed_at, self.rematch

    @property
    def is_cancelled(self) -> bool:
        """Whether this is an invitation that everybody has left."""
        if self.status is not Status.WAITING:
            return False
        return not (self.screen or any(seat.is_person for seat in self.seats))

    @property
    def turn_since(self) -> datetime:
        return max(self.resumed_at, self.moves[-1].at) if self.moves else self.resumed_at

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
        return any(one.is_person for one in others)

    def last_seen(self, seat: Seat) -> datetime | None:
        latest_first = reversed(self.moves)
        own = (it.at for it in latest_first if it.throw.seat == seat.number and not it.by_stand_in)
        return max(filter(None, [seat.seen_at, next(own, None)]), default=None)

    def after(self, move: Played) -> "Record":
        return replace(self, moves=(*self.moves, move))
