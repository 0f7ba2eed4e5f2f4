"""The queries that read games. Each game is replayed from its stored dice, by its own rules."""

import logging
from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import timedelta
from functools import cache
from typing import Any, Final

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone, translation

from game.common.names import fold, look_alikes
from game.core.rules import GameOverError
from game.models import (
    Game,
    Hold,
    Move,
    Player,
    SeatRequest,
    Status,
    dice_of,
    display_name,
    last_move,
    move_count,
)
from game.play import setups
from game.play.history import Played, Seat
from game.play.records.values import (
    REQUEST_LIFE,
    REQUEST_MEMORY,
    Record,
    Request,
    RequestStatus,
    Stamp,
)
from game.play.setups import Setup

logger = logging.getLogger(__name__)

LISTED_GAMES: Final = 60
# How far back a server that has just started looks for robots whose turn it is.
ROBOT_MEMORY: Final = timedelta(days=7)

Row = tuple[Any, ...]
Columns = dict[str, Any]

# The column that each field of a `Record` is read from.
_GAME_COLUMNS: Final = {
    "id": "id",
    "code": "code",
    "mode": "mode",
    "created_at": "created_at",
    "changed_at": "changed_at",
    "resumed_at": "resumed_at",
    "deal": "deal",
    "series": "series",
    "screen": "screen",
    "is_supervised": "series__is_supervised",
    "hold": "series__hold",
    "rematch": "rematch__code",
    "rematch_asker": "rematch__asked_by",
}
# The column that each field of a `Seat` is read from.
_SEAT_COLUMNS: Final = {
    "number": "players__seat",
    "name": "players__name",
    "is_computer": "players__is_computer",
    "earlier_wins": "players__earlier_wins",
    "label": "players__label",
    "token": "players__token",
    "link_key": "players__link_key",
    "has_stand_in": "players__has_stand_in",
    "has_left": "players__has_left",
    "sits_out": "players__sits_out",
    "seen_at": "players__seen_at",
    "arrival": "players__id",
    "earlier_progress": "players__earlier_progress",
}
_BROWSER_COLUMN: Final = "players__holders__browser"
_MOVE_COLUMNS: Final = (
    "game",
    "number",
    "seat",
    "die1",
    "die2",
    "square",
    "created_at",
    "by_stand_in",
    "decision",
)


def load(codes: Sequence[str]) -> list[Record | None]:
    """Read any number of games in at most three queries. A missing or damaged game gives None."""
    rows: dict[int, list[Columns]] = defaultdict(list)
    for row in _games_with_players().filter(code__in=codes) if codes else ():
        rows[row["id"]].append(row)

    # A move that was stored after its game's row was read is left out, so that the two agree.
    last_moves = {pk: own[0]["last_move"] for pk, own in rows.items() if own[0]["last_move"]}
    moves: dict[int, list[Columns]] = defaultdict(list)
    for move in _moves().filter(game__in=last_moves) if last_moves else ():
        if move["number"] <= last_moves[move["game"]]:
            moves[move["game"]].append(move)

    asked = {own[0]["series"] for own in rows.values() if own[0]["has_requests"]}
    requests = _recent_requests(asked) if asked else {}

    found = {}
    for game_id, game_rows in rows.items():
        code, series = game_rows[0]["code"], game_rows[0]["series"]
        try:
            found[code] = _record(game_rows, moves[game_id], requests.get(series, []))
        except (GameOverError, LookupError, ObjectDoesNotExist, TypeError, ValueError) as error:
            logger.error("Game %s is damaged, and cannot be replayed: %r", code, error)
    return [found.get(code) for code in codes]


# Building these querysets takes longer than running them, so each is built once and then filtered.


@cache
def _games_with_players() -> QuerySet[Game, Columns]:
    """The join gives a row for each browser of each seat."""
    game = (*_GAME_COLUMNS.values(), *setups.COLUMNS, "winner")
    player = (*_SEAT_COLUMNS.values(), _BROWSER_COLUMN)
    requests = SeatRequest.objects.filter(player__game__series=OuterRef("series"))
    rows: QuerySet[Game, Columns] = Game.objects.exclude(series__hold=Hold.GONE).values(
        *game, *player, last_move=last_move("number"), has_requests=Exists(requests)
    )
    return rows


@cache
def _moves() -> QuerySet[Move, Columns]:
    rows: QuerySet[Move, Columns] = Move.objects.order_by("game", "number").values(*_MOVE_COLUMNS)
    return rows


def _recent_requests(every_series: Collection[str]) -> dict[str, list[Columns]]:
    recent = SeatRequest.objects.filter(
        player__game__series__in=every_series, created_at__gt=timezone.now() - REQUEST_MEMORY
    ).order_by("pk")
    columns = "id", "browser", "is_answered", "is_withdrawn", "created_at"
    found: dict[str, list[Columns]] = defaultdict(list)
    for row in recent.values(*columns, "player__label", "player__game__series"):
        found[row["player__game__series"]].append(dict(row))
    return found


def _requests(rows: list[Columns], seats: Sequence[Seat]) -> tuple[Request, ...]:
    """A request is for a person, so it shows at their seat in every game of the series."""
    return tuple(
        Request(row["id"], seat.number, row["browser"], _status_of(row), row["created_at"])
        for row in rows
        for seat in seats
        if seat.is_person and seat.label == row["player__label"]
    )


def _status_of(request: Columns) -> RequestStatus:
    if request["is_answered"]:
        return "refused"
    if request["is_withdrawn"]:
        return "withdrawn"
    return "expired" if request["created_at"] <= timezone.now() - REQUEST_LIFE else "waiting"


def _record(rows: list[Columns], moves: list[Columns], requests: list[Columns]) -> Record:
    game, setup = rows[0], Setup.from_columns(rows[0])
    outcomes = setup.rules.replay(dice_of(move["die1"], move["die2"]) for move in moves)
    seats = _seats(rows)
    record = Record(
        **{name: game[column] for name, column in _GAME_COLUMNS.items()},
        setup=setup,
        rules=setup.rules,
        seats=seats,
        moves=tuple(
            Played(*outcome, move["created_at"], move["by_stand_in"], move["decision"] or {})
            for outcome, move in zip(outcomes, moves, strict=True)
        ),
        requests=_requests(requests, seats),
    )
    _check(record, game["winner"], moves)
    record.kind.check(record)
    return record


def _check(record: Record, stored_winner: int | None, moves: list[Columns]) -> None:
    """Raise `ValueError` if the replay disagrees with what was stored when the game was played.

    Otherwise an altered die, or a change to the rules, would rewrite history without a word.
    """
    if any(seat.number > record.rules.seats for seat in record.seats):
        raise ValueError("It has more players than seats")
    for number, (move, (_, throw, *_)) in enumerate(zip(moves, record.moves, strict=True), 1):
        if move["number"] != number:
            raise ValueError(f"Move {number} is missing")
        if (move["seat"], move["square"]) != (throw.seat, throw.square):
            raise ValueError(
                f"Move {number} was stored as seat {move['seat']} to square {move['square']}, "
                f"but its dice take seat {throw.seat} to square {throw.square}"
            )
    if stored_winner != record.state.winner:
        raise ValueError(f"Its stored winner, {stored_winner}, does not follow from its moves")


def _seats(rows: list[Columns]) -> tuple[Seat, ...]:
    players: dict[int, Columns] = {}
    browsers: dict[int, set[str]] = defaultdict(set)
    for row in rows:
        if number := row["players__seat"]:
            players[number] = {name: row[column] for name, column in _SEAT_COLUMNS.items()}
            browsers[number].update(filter(None, [row[_BROWSER_COLUMN]]))
    numbers = sorted(players)
    alike = look_alikes([players[number]["name"] for number in numbers], _unnamed_players())
    seats = []
    for number, has_look_alike in zip(numbers, alike, strict=True):
        player = players[number]
        seats.append(Seat(frozenset(browsers[number]), **player, has_look_alike=has_look_alike))
    return tuple(seats)


@cache
def _unnamed_players() -> set[str]:
    """Return "Player 1" and the like, folded, in each of the site's languages."""
    names: set[str] = set()
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            names.update(fold(display_name(label, "")) for label in range(10))
    return names


def stamps(codes: Sequence[str]) -> list[Stamp | None]:
    """The stamps of any number of games in one query, with None where a code has no game."""
    games = Game.objects.filter(code__in=codes)
    rows = games.values_list("code", move_count(), "changed_at", "rematch__code")
    found = {code: (last, changed_at, rematch) for code, last, changed_at, rematch in rows}
    return [found.get(code) for code in codes]


def games_of(browser: str) -> list[Record]:
    """A browser's games: its turn first, then other unfinished ones, each by latest activity.

    A series is listed once, as its current game.
    """
    games = Game.objects.listed_for(browser).filter(rematch=None).with_last_activity()
    ordered = games.alias(over=Q(status=Status.FINISHED)).order_by("over", "-last_activity")
    found = load(list(ordered.values_list("code", flat=True)[:LISTED_GAMES]))
    return sorted(filter(None, found), key=lambda game: game.turn not in game.seats_of(browser))


def lengths_of_series(games: Sequence[Record]) -> dict[str, int]:
    """Return how many games each of these games' series has."""
    rows = Game.objects.filter(series__in=[game.series for game in games])
    return dict(rows.values_list("series").annotate(Count("pk")).order_by())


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
