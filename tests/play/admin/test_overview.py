"""The admin panel's first page."""

from datetime import UTC, datetime, timedelta
from unittest.mock import patch

import pytest
from django.utils import timezone

from game.models import Move
from game.play.admin import overview
from game.play.live import threadsafe
from tests.support.games import EVENTFUL, SHORTEST
from tests.support.panel import LIST, date_back, listed, many, words
from tests.support.stored import started

pytestmark = pytest.mark.django_db


def figures_for(client):
    return client.get("/admin/").context["overview"]


def test_an_empty_site_has_no_figures_to_invent(admin):
    page = words(admin.get("/admin/").text)
    assert "Games in play 0" in page
    assert "no game has finished yet" in page
    assert "no game is a day old yet" in page


def test_a_game_is_in_play_while_somebody_is_at_it(admin):
    live, over, deserted = started((1, 2)), started(*SHORTEST), started()
    online = {(live.code, 1), (live.code, 2), (over.code, 1)}
    with patch.object(threadsafe, "seats_online", return_value=online):
        page = words(admin.get("/admin/").text)
        assert listed(admin, online="yes") == [over.code, live.code]
        assert listed(admin, online="no") == [deserted.code]
    assert "Games in play 1" in page
    assert "People online 3" in page
    assert f"{live.code} 1 move Ana Ben" in page


def test_days_begin_at_the_viewers_midnight_even_when_the_clocks_change(admin):
    for moment in ("02-01 12:00", "03-28 23:30", "03-29 21:59", "03-29 22:00"):
        many(1, created_at=datetime.fromisoformat(f"2026-{moment}Z"))
    admin.cookies["admin_zone"] = "Europe/Madrid:120"
    with patch.object(timezone, "now", return_value=datetime(2026, 3, 30, 12, tzinfo=UTC)):
        days = [bar.day for bar in figures_for(admin)["chart"]["bars"]]
    assert [day.games for day in days] == [0] * 28 + [2, 1]
    assert admin.get(f"{LIST}?{days[-2].query}").context["cl"].result_count == 2


@pytest.mark.parametrize(("most", "top"), [(0, 2), (3, 4), (10, 10), (11, 20), (4321, 5000)])
def test_the_chart_has_a_round_scale(most, top):
    chart = overview.chart_of([overview.Day(None, games, "") for games in (0, most)])
    assert chart["scale"] == [(0, top), (50, top / 2), (100, 0)]
    assert [bar.height for bar in chart["bars"]] == [0, round(100 * most / top, 2)]


def test_the_typical_length_is_the_median_of_finished_games(admin):
    started((1, 2))
    for throws, minutes in [(SHORTEST, 1), (EVENTFUL, 4), (EVENTFUL, 6000)]:
        first = Move.objects.filter(game=started(*throws).id, number=1)
        first.update(created_at=timezone.now() - timedelta(minutes=minutes))
    assert figures_for(admin)["length"] == (12, 4, 3)


def test_a_game_is_left_unfinished_after_a_silent_day(admin):
    long_ago = timezone.now() - timedelta(days=3)
    left, slow = started((1, 2)), started((1, 2))
    for game in (left, slow, started(*SHORTEST), started(*SHORTEST)):
        date_back(game, long_ago)
    Move.objects.filter(game=slow.id).update(created_at=timezone.now())
    many(1, created_at=long_ago, changed_at=long_ago)  # An invitation that nobody took up.
    many(overview.SAMPLE_SIZE, status="finished", winner=1)  # A busy day hides nothing.
    assert figures_for(admin)["unfinished"] == (25, 4)


def test_each_kind_of_game_leads_to_its_own_list(admin):
    many(5)
    many(3, finish="reach", mode="screen", seats=4)
    for code in ("CDFHJKMNPQRT", "CDFHJKMNPQRV"):
        many(1, board_choice=code, dice=1)
    figures = figures_for(admin)
    assert [share[:3] for share in figures["kinds"]] == [
        *(("Classic", 5, 50), ("Quick", 3, 30), ("Drawn board · one die", 2, 20))
    ]
    assert [share[:2] for share in figures["sizes"]] == [("2 players", 7), ("4 players", 3)]
    for share in figures["kinds"] + figures["modes"] + figures["sizes"]:
        assert admin.get(f"{LIST}?{share.query}").context["cl"].result_count == share.games
