"""Deleting from the admin panel."""

import re
from unittest.mock import patch

import pytest
from django.contrib.admin.models import DELETION, LogEntry
from django.db import OperationalError

from game.models import Game
from game.services import series
from tests.admin.panel import LIST, listed, many
from tests.support.games import SHORTEST
from tests.support.stored import started

pytestmark = pytest.mark.django_db


def confirmation(client, query="", **fields):
    """The form that the confirmation page would send."""
    asked = {"action": "delete_selected", "index": 0, **fields}
    page = client.post(f"{LIST}?{query}", asked).text
    return dict(re.findall(r'<input type="hidden" name="(\w+)" value="(.*?)"', page))


def test_one_game_or_some(admin):
    first, kept, *others = (started(*SHORTEST) for _ in range(4))
    admin.post(f"{LIST}{first.id}/delete/", {"post": "yes"})
    form = confirmation(admin, _selected_action=[game.id for game in others])
    assert Game.objects.count() == 3
    assert "Deleted 2 games." in admin.post(LIST, form, follow=True).text
    assert listed(admin) == [kept.code]


def test_ten_thousand_go_in_short_transactions_and_no_others_with_them(admin):
    doomed, kept = many(10_000), started()
    query = "status__exact=waiting"
    form = confirmation(admin, query, select_across=1, _selected_action=doomed[0].pk)
    (begun_since,) = many(1)
    with (
        patch.object(series, "delete_games", wraps=series.delete_games) as delete,
        patch("game.services.series.time") as clock,
    ):
        assert admin.post(f"{LIST}?{query}", form).status_code == 302
    assert (delete.call_count, clock.sleep.call_count) == (100, 99)
    assert listed(admin) == [begun_since.code, kept.code]
    assert LogEntry.objects.filter(action_flag=DELETION).count() == 10_000


def test_a_busy_moment_is_waited_out_and_an_outage_says_how_far_it_got(admin):
    form = confirmation(admin, select_across=1, _selected_action=many(150)[0].pk)
    outcomes = [None, series.delete_games, None, None, None]

    def delete(**arguments):
        if really_delete := outcomes.pop(0):
            return really_delete(**arguments)
        raise OperationalError

    with patch.object(series, "delete_games", delete):
        page = admin.post(LIST, form, follow=True).text
    assert "Deleted 100 games." in page
    assert "Delete the rest later." in page
    assert (Game.objects.count(), LogEntry.objects.count()) == (50, 100)


def test_a_damaged_form_deletes_nothing(admin):
    form = confirmation(admin, _selected_action=started().id)
    assert admin.post(LIST, form | {"games": form["games"][1:]}).status_code == 400
    assert Game.objects.count() == 1
