"""The list of games."""

from datetime import UTC, datetime
from unittest.mock import patch

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game.core.questions import Question
from game.core.rules import Rules
from game.kinds.questions.kind import Questions
from game.kinds.tactics.kind import Tactics
from game.play.live import threadsafe
from game.play.services import absence, seating
from tests.support.games import EVENTFUL, SHORTEST
from tests.support.panel import (
    LIST,
    SIX,
    date_back,
    exported,
    listed,
    page_of,
    rows,
    six_on_a_tiny_board,
    words,
)
from tests.support.stored import new_game, read, started

pytestmark = pytest.mark.django_db


def test_it_shows_how_each_game_stands(admin):
    game = started(*EVENTFUL)
    six_on_a_tiny_board(3, 1, 2, 4, 5, 6)
    page = admin.get(LIST).text
    assert game.code in page
    assert [row[1:7] for row in rows(page, "result_list")] == [
        [
            *(" ".join(SIX), "Drawn board · one die · no bouncing On one screen"),
            *("Playing", "12 · 1 · 2 · 4 · 5 · 6", "-", "6"),
        ],
        ["Ana Ben", "Classic With a friend", "Finished", "100 · 67", "Ana", "12"],
    ]


def test_it_filters_and_sorts(admin):
    finished, playing = started(*SHORTEST).code, started().code
    computer = new_game(browser="eva", mode="computer").code
    assert listed(admin, status__exact="finished") == [finished]
    assert listed(admin, mode__exact="computer") == [computer]
    assert listed(admin, created_at__lt="2020-01-01 00:00+00:00") == []
    assert listed(admin, board="no such board") == []
    assert listed(admin, o="-7")[0] == finished
    assert listed(admin, o="8", _facets="1") == [finished, playing, computer]


@pytest.mark.parametrize(
    ("cookie", "time"),
    [
        ("America/Mexico_City:-360", "30 Jun 2026, 19:00"),
        ("Europe/Madrid:60", "1 Jul 2026, 03:00"),
        ("Nowhere/Known:330", "1 Jul 2026, 06:30"),
        *((bad, "1 Jul 2026, 01:00") for bad in ("", "Europe", "../x:y", ":1440", "x" * 999)),
    ],
)
def test_times_are_in_the_viewers_zone(admin, cookie, time):
    game = started((1, 2))
    date_back(game, datetime(2026, 7, 1, 1, tzinfo=UTC))
    admin.cookies["admin_zone"] = cookie
    assert rows(admin.get(LIST).text, "result_list")[0][-1] == time
    assert rows(admin.get(page_of(game)).text, "moves")[0][-1] == f"{time[-5:]}:00"
    assert timezone.get_current_timezone_name() == "UTC"


def test_query_counts_do_not_grow(admin):
    def queries(game):
        with CaptureQueriesContext(connection) as captured:
            for path in ("/admin/", LIST, f"{LIST}?q=Ana", page_of(game)):
                assert admin.get(path).status_code == 200
        return len(captured)

    small = six_on_a_tiny_board(1)
    queries(small)  # Fills Django's caches.
    few = queries(small)
    assert queries([six_on_a_tiny_board(1, 2, 3, 4, 5, 6) for _ in range(5)][-1]) == few


def test_a_cancelled_invitation_is_called_so_everywhere(admin):
    waiting, left, only_robot = (new_game(browser="ana", rules=Rules(3)) for _ in "abc")
    table, closed_table = (new_game(browser="tv", mode="screen") for _ in "ab")
    seating.seat_robot(game=read(only_robot), browser="ana")
    for game, browser in ((left, "ana"), (only_robot, "ana"), (closed_table, "tv")):
        absence.leave(game=read(game), browser=browser)
    games = [closed_table, table, only_robot, left, waiting]
    expected = ["Cancelled" if read(game).is_cancelled else "Waiting" for game in games]
    assert expected.count("Cancelled") == 3
    assert [row[3] for row in rows(admin.get(LIST).text, "result_list")] == expected
    assert [row["Status"] for row in exported(admin)] == expected
    assert listed(admin, status__exact="waiting") == [table.code, waiting.code]
    assert len(listed(admin, status__exact="cancelled", _facets="1")) == 3
    assert listed(admin, o="4")[-2:] == [table.code, waiting.code]
    page = words(admin.get(page_of(left)).text)
    assert "Cancelled" in page
    assert "Waiting" not in page
    assert "is free" not in page


def test_the_kind_of_game_is_named_everywhere(admin):
    def create(rules, **more):
        return new_game(browser="ana", mode="local", rules=rules, **more)

    create(Rules(finish="reach"))
    quiz = create(Rules(), kind=Questions.of([Question("1 + 1", ("2",), ("3",))]))
    tactics = [create(Rules(finish=finish), kind=Tactics()) for finish in ("reach", "bounce")]
    names = [
        *("Tactics · Classic board", "Tactics · Classic board · no bouncing"),
        *("Questions · Classic board", "Quick"),
    ]
    assert [row[2] for row in rows(admin.get(LIST).text, "result_list")] == [
        f"{name} On one screen" for name in names
    ]
    assert [row["Kind of game"] for row in exported(admin)] == names
    assert names[2] in words(admin.get(page_of(read(quiz))).text)
    assert "?kind__exact=tactics" in admin.get(LIST).text
    assert listed(admin, kind__exact="tactics") == [game.code for game in reversed(tactics)]

    with patch.object(threadsafe, "seats_online", return_value={(quiz.code, 1)}):
        overview = admin.get("/admin/")
    assert f"{quiz.code} Questions · 0 moves" in words(overview.text)
    shares = overview.context["overview"]["kinds"]
    assert sorted(share.name for share in shares) == sorted(names)
    for share in shares:
        assert admin.get(f"{LIST}?{share.query}").context["cl"].result_count == 1
