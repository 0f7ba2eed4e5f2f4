"""Reading games: immutable records, replayed through the rules from the stored dice."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Final

from django.db.models import Q

from game.core.rules import SEATS, Dice, Outcome, State, replay
from game.models import Game, Move, Player, Status, display_name, move_count

LISTED_GAMES: Final = 60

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

    def __str__(self) -> str:
        return display_name(self.number, self.name)


@dataclass(frozen=True, slots=True)
class Record:
    """A whole game at one moment."""

    id: int
    code: str
    mode: str
    rematch: str | None
    changed_at: datetime = field(compare=False)
    seats: tuple[Seat, ...]
    history: tuple[Outcome, ...]

    @property
    def last(self) -> int:
        """The number of the latest move."""
        return len(self.history)

    @property
    def stamp(self) -> Stamp:
        return self.last, self.changed_at, self.rematch

    @property
    def state(self) -> State:
        return self.history[-1].state if self.history else State()

    @property
    def status(self) -> Status:
        if len(self.seats) < len(SEATS):
            return Status.WAITING
        return Status.FINISHED if self.state.winner else Status.PLAYING

    @property
    def turn(self) -> int | None:
        return self.state.turn if self.status is Status.PLAYING else None

    @property
    def score(self) -> list[int]:
        """Each seat's wins in the series, this game included."""
        winner = self.state.winner
        return [seat.earlier_wins + (seat.number == winner) for seat in self.seats]

    def seats_of(self, browser: str | None) -> list[int]:
        return [seat.number for seat in self.seats if browser in seat.browsers]


def load(codes: Sequence[str]) -> list[Record | None]:
    """Any number of games in two queries, with None where a code has no game."""
    # Moves first: a game that is joined or deleted between the queries still reads as a whole.
    dice: dict[int, list[Dice]] = defaultdict(list)
    moves = Move.objects.filter(game__code__in=codes).order_by("game", "number")
    for game_id, die1, die2 in moves.values_list("game", "die1", "die2"):
        dice[game_id].append((die1, die2))

    rows = Player.objects.filter(game__code__in=codes).values_list(
        *("game", "game__code", "game__mode", "game__rematch__code", "game__changed_at"),
        *("seat", "name", "is_computer", "earlier_wins"),
        "holders__browser",
    )
    # One row for each browser of each seat of each game.
    games: dict[Row, dict[Row, set[str]]] = defaultdict(lambda: defaultdict(set))
    for row in rows:
        games[row[:5]][row[5:9]].update(filter(None, row[9:]))

    found = {}
    for (game_id, code, mode, rematch, changed_at), players in games.items():
        seats = tuple(Seat(frozenset(held), *seat) for seat, held in players.items())
        found[code] = Record(game_id, code, mode, rematch, changed_at, seats, replay(dice[game_id]))
    return [found.get(code) for code in codes]


def stamps(codes: Sequence[str]) -> list[Stamp | None]:
    """The stamps of any number of games in one query, with None where a code has no game."""
    games = Game.objects.filter(code__in=codes)
    rows = games.values_list("code", move_count(), "changed_at", "rematch__code")
    found = {code: (last, changed_at, rematch) for code, last, changed_at, rematch in rows}
    return [found.get(code) for code in codes]


def games_of(browser: str) -> list[Record]:
    """A browser's games: its turn first, then other unfinished ones, each by latest activity."""
    games = Game.objects.held_by(browser).with_last_activity()
    ordered = games.alias(over=Q(status=Status.FINISHED)).order_by("over", "-last_activity")
    found = load(list(ordered.values_list("code", flat=True)[:LISTED_GAMES]))
    return sorted(filter(None, found), key=lambda game: game.turn not in game.seats_of(browser))
