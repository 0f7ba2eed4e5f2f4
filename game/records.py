"""Reading games: immutable records, replayed through their own rules from the stored dice."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any, Final, NamedTuple

from django.db.models import Q
from django.utils import timezone

from game.core.rules import CLASSIC, GameOverError, Outcome, Rules, State
from game.core.tokens import TOKENS
from game.models import (
    RULE_FIELDS,
    Game,
    Mode,
    Move,
    Player,
    SeatRequest,
    Status,
    dice_of,
    display_name,
    move_count,
    rules_of,
)
from game.names import look_alikes

logger = logging.getLogger(__name__)

LISTED_GAMES: Final = 60
REQUEST_LIFE: Final = timedelta(minutes=5)
# How far back a server that has just started looks for robots whose turn it is.
ROBOT_MEMORY: Final = timedelta(days=7)

# Differs whenever anything about a game does: its number of moves, `changed_at` and its rematch.
Stamp = tuple[int, datetime, str | None]
Row = tuple[Any, ...]


@dataclass(frozen=True, slots=True)
class Seat:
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

    def __str__(self) -> str:
        return display_name(self.label or self.number, self.name)

    @property
    def is_person(self) -> bool:
        """Whether somebody can still come and play it."""
        return not (self.is_computer or self.has_left)

    @property
    def robot_throws(self) -> bool:
        return self.is_computer or self.has_left or self.has_stand_in


class Mark(NamedTuple):
    """What the dice do not say about a move."""

    at: datetime
    by_stand_in: bool


class Request(NamedTuple):
    id: int
    seat: int
    browser: str

    @property
    def password(self) -> int:
        """Two digits on both screens, by which a player can tell who is really asking."""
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
    rematch_asker: int | None = None  # A label.
    resumed_at: datetime = field(default_factory=timezone.now)
    request: Request | None = None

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
        """An invitation that everybody has left."""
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
        return turn if turn and self.seats[turn - 1].robot_throws else None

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

    def seat(self, number: int | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.number == number), None)

    def seats_of(self, browser: str | None) -> list[int]:
        return [seat.number for seat in self.seats if browser in seat.browsers]

    def screen_mates(self, seat: Seat) -> list[Seat]:
        """A seat, and those that are played on the same devices."""
        return [one for one in self.seats if one is seat or one.browsers & seat.browsers]

    def is_table(self, browser: str | None) -> bool:
        return self.mode == Mode.SCREEN and browser == self.screen and not self.seats_of(browser)

    def last_seen(self, seat: Seat) -> datetime | None:
        moves = zip(reversed(self.history), reversed(self.marks), strict=False)
        own = (at for (_, it), (at, stand_in) in moves if it.seat == seat.number and not stand_in)
        return max(filter(None, [seat.seen_at, next(own, None)]), default=None)

    def after(self, outcome: Outcome, mark: Mark) -> "Record":
        return replace(self, history=(*self.history, outcome), marks=(*self.marks, mark))


_GAME: Final = {
    **{name: name for name in ("id", "code", "mode", "changed_at", "resumed_at")},
    **{name: name for name in ("board_choice", "counting", "series", "screen")},
    "rematch": "rematch__code",
    "rematch_asker": "rematch__asked_by",
}
_SEAT: Final = (
    *("seat", "name", "is_computer", "earlier_wins", "label", "token", "link_key"),
    *("has_stand_in", "has_left", "seen_at"),
)


def load(codes: Sequence[str]) -> list[Record | None]:
    """Any number of games in three queries, with None where a code has no game that replays."""
    # Moves first: a game that is started or deleted between the queries still reads as a whole.
    moves: dict[int, list[Row]] = defaultdict(list)
    thrown = Move.objects.filter(game__code__in=codes).order_by("game", "number")
    for move in thrown.values_list("game", "die1", "die2", "created_at", "by_stand_in", "number"):
        moves[move[0]].append(move[1:])

    asking = SeatRequest.objects.filter(
        player__game__code__in=codes,
        is_answered=False,
        created_at__gt=timezone.now() - REQUEST_LIFE,
    ).values_list("player__game", "id", "player__seat", "browser")
    requests = {row[0]: Request(*row[1:]) for row in asking}

    # One row for each browser of each seat of each game.
    rows: dict[str, list[dict[str, Any]]] = defaultdict(list)
    seat_fields = [f"players__{name}" for name in (*_SEAT, "holders__browser")]
    games = Game.objects.filter(code__in=codes)
    for row in games.values(*_GAME.values(), *RULE_FIELDS, *seat_fields):
        rows[row["code"]].append(row)

    found = {}
    for code, own in rows.items():
        try:
            found[code] = _record(own, moves[own[0]["id"]], requests.get(own[0]["id"]))
        except (GameOverError, LookupError, TypeError, ValueError) as error:
            logger.error("Game %s is damaged, and cannot be replayed: %r", code, error)
    return [found.get(code) for code in codes]


def _record(rows: list[dict[str, Any]], moves: list[Row], request: Request | None) -> Record:
    rules = rules_of(*(rows[0][name] for name in RULE_FIELDS))
    seats = _seats(rows)
    if any(seat.number > rules.seats for seat in seats):
        raise ValueError("It has more players than seats")
    if moves and moves[-1][-1] != len(moves):
        raise ValueError("A move is missing")
    return Record(
        **{name: rows[0][column] for name, column in _GAME.items()},
        seats=seats,
        history=rules.replay(dice_of(*move[:2]) for move in moves),
        marks=tuple(Mark(*move[2:4]) for move in moves),
        rules=rules,
        request=request,
    )


def _seats(rows: list[dict[str, Any]]) -> tuple[Seat, ...]:
    browsers: dict[Row, set[str]] = defaultdict(set)
    for row in rows:
        if row["players__seat"]:
            player = tuple(row[f"players__{name}"] for name in _SEAT)
            browsers[player].update(filter(None, [row["players__holders__browser"]]))
    players = sorted(browsers)
    seats = []
    for player, alike in zip(players, look_alikes([one[1] for one in players]), strict=True):
        number, name, is_computer, wins, label, token, *rest = player
        label = label or number
        held, token = frozenset(browsers[player]), token or TOKENS[label - 1]
        seats.append(Seat(held, number, name, is_computer, wins, label, token, *rest, alike))  # type: ignore[call-arg]
    return tuple(seats)


def stamps(codes: Sequence[str]) -> list[Stamp | None]:
    """The stamps of any number of games in one query, with None where a code has no game."""
    games = Game.objects.filter(code__in=codes)
    rows = games.values_list("code", move_count(), "changed_at", "rematch__code")
    found = {code: (last, changed_at, rematch) for code, last, changed_at, rematch in rows}
    return [found.get(code) for code in codes]


def games_of(browser: str) -> list[Record]:
    """A browser's games: its turn first, then other unfinished ones, each by latest activity."""
    games = Game.objects.listed_for(browser).with_last_activity()
    ordered = games.alias(over=Q(status=Status.FINISHED)).order_by("over", "-last_activity")
    found = load(list(ordered.values_list("code", flat=True)[:LISTED_GAMES]))
    return sorted(filter(None, found), key=lambda game: game.turn not in game.seats_of(browser))


def latest_in_series(game: Record) -> str:
    codes = Game.objects.filter(series=game.series).values_list("code", flat=True)
    return codes.order_by("pk").last() or game.code


def games_with_robots() -> list[str]:
    """The codes of the recent games in which a robot may be on turn."""
    robots = Player.objects.filter(Q(is_computer=True) | Q(has_left=True) | Q(has_stand_in=True))
    games = Game.objects.filter(status=Status.PLAYING, pk__in=robots.values("game"))
    since = timezone.now() - ROBOT_MEMORY
    recent = games.with_last_activity().filter(Q(last_activity__gt=since))
    return list(recent.values_list("code", flat=True))
