"""The admin's first page. To stay quick, its figures read only a sample of the moves."""

from collections import Counter
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from math import ceil
from statistics import median_low
from typing import Any, Final, NamedTuple
from urllib.parse import urlencode

from django.contrib import admin
from django.db.models import Case, Count, F, OuterRef, Subquery, Value, When
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext, ngettext

from game.boards.wording import BOARD_NAMES
from game.common.percentages import percent
from game.models import Game, Mode, Move, Status, last_move, move_count
from game.play import records
from game.play.admin.filters import DRAWN
from game.play.admin.labels import kind_name
from game.play.kinds import PLAIN
from game.play.live import threadsafe

DAYS: Final = 30
SAMPLE_SIZE: Final = 1000
ABANDONED_AFTER: Final = timedelta(days=1)
LIVE_GAMES_SHOWN: Final = 6


class Day(NamedTuple):
    date: date
    games: int
    query: str  # The query string that lists that day's games.


class Bar(NamedTuple):
    """A day's bar in the chart. The measures are percentages of the chart's width and height."""

    day: Day
    left: float
    middle: float
    top: float
    height: float


class Share(NamedTuple):
    """One line of a breakdown, such as the games with two players."""

    name: str
    games: int
    percent: int
    query: str


class Length(NamedTuple):
    moves: int
    minutes: int
    games: int


class Unfinished(NamedTuple):
    percent: int
    games: int


@admin.site.admin_view
def page(request: HttpRequest) -> HttpResponse:
    overview = figures() if request.user.has_perm("game.view_game") else None
    return admin.site.index(request, {"title": gettext("Overview"), "overview": overview})


def figures() -> dict[str, Any]:
    return {
        **happening_now(),
        **kinds_played(),
        "chart": chart_of(games_a_day()),
        "length": typical_length(),
        "unfinished": left_unfinished(),
    }


def happening_now() -> dict[str, Any]:
    online = threadsafe.seats_online()
    in_play = Game.objects.existing().filter(
        status=Status.PLAYING, code__in={code for code, _ in online}
    )
    codes = list(in_play.order_by("-pk").values_list("code", flat=True))
    live = [
        (
            game,
            "" if game.kind.name == PLAIN else game.kind.title,
            [(seat, (game.code, seat.number) in online) for seat in game.seats],
        )
        for game in filter(None, records.load(codes[:LIVE_GAMES_SHOWN]))
    ]
    return {"people_online": len(online), "in_play": len(codes), "live": live}


def games_a_day() -> list[Day]:
    """Run one indexed count for each day.

    Grouping by date is slower, because SQLite calls Python to convert each row's time zone.
    """
    today = timezone.localdate()
    days = []
    for ago in reversed(range(DAYS)):
        day = today - timedelta(days=ago)
        within = {
            "created_at__gte": _midnight(day),
            "created_at__lt": _midnight(day + timedelta(days=1)),
        }
        days.append(Day(day, Game.objects.existing().filter(**within).count(), urlencode(within)))
    return days


def chart_of(days: list[Day]) -> dict[str, Any]:
    most = max(2, *(day.games for day in days))
    step = max(2, 10 ** (len(str(most)) - 1))
    top = ceil(most / step) * step  # The axis ends on a round, even number.
    width = 100 / len(days)
    bars = []
    for index, day in enumerate(days):
        height = max(1.0, 100 * day.games / top) if day.games else 0.0
        place = (index + 0.12) * width, (index + 0.5) * width, 100 - height, height
        bars.append(Bar(day, *(round(number, 2) for number in place)))
    return {
        "bars": bars,
        "bar_width": round(0.76 * width, 2),
        "labelled": bars[2::7],
        "scale": [(0, top), (50, top // 2), (100, 0)],
        "total": sum(day.games for day in days),
        "today": days[-1].games,
    }


def typical_length() -> Length | None:
    """Return the median moves and minutes of the latest finished games."""
    first_move = Move.objects.filter(game=OuterRef("pk"), number=1).values("created_at")
    latest = Game.objects.existing().filter(status=Status.FINISHED).order_by("-pk")
    rows = latest.values_list(move_count(), Subquery(first_move), last_move("created_at"))
    games = [(moves, ended - began) for moves, began, ended in rows[:SAMPLE_SIZE] if began]
    if not games:
        return None
    moves, took = (median_low(column) for column in zip(*games, strict=True))
    return Length(moves, max(1, round(took / timedelta(minutes=1))), len(games))


def left_unfinished() -> Unfinished | None:
    """Return the share of abandoned games, among the latest that started and are over a day old."""
    moment = timezone.now() - ABANDONED_AFTER
    started = Game.objects.existing().filter(created_at__lt=moment).exclude(status=Status.WAITING)
    latest = started.with_last_activity().order_by("-created_at")[:SAMPLE_SIZE]
    left = [
        status == Status.PLAYING and last_activity < moment
        for status, last_activity in latest.values_list("status", F("last_activity"))
    ]
    return Unfinished(percent(sum(left), len(left)), len(left)) if left else None


def kinds_played() -> dict[str, Any]:
    """Count all stored games by their rules, by their mode and by their number of players."""
    is_named = When(board_choice__in=list(BOARD_NAMES), then="board_choice")
    games = Game.objects.existing().annotate(board=Case(is_named, default=Value(DRAWN)))
    fields = "kind", "board", "dice", "finish", "mode", "seats"
    groups = list(games.values(*fields).annotate(n=Count("pk")))
    total = sum(group["n"] for group in groups)

    def shares(name: Callable[..., object], **filters: str) -> list[Share]:
        """Each keyword is a field to group by, and its value is the list's filter for it."""
        counts: Counter[tuple[Any, ...]] = Counter()
        for group in groups:
            counts[tuple(group[field] for field in filters)] += group["n"]
        return [
            Share(
                str(name(*values)),
                count,
                percent(count, total),
                urlencode(dict(zip(filters.values(), values, strict=True))),
            )
            for values, count in counts.most_common()
        ]

    return {
        "stored": total,
        "kinds": shares(
            kind_name, kind="kind__exact", board="board", dice="dice", finish="finish__exact"
        ),
        "modes": shares(lambda mode: Mode(mode).label, mode="mode__exact"),
        "sizes": sorted(shares(_players, seats="seats")),
    }


def _players(count: int) -> str:
    return ngettext("%(count)d player", "%(count)d players", count) % {"count": count}


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time.min, timezone.get_current_timezone())
