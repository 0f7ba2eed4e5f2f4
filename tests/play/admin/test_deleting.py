"""Deleting from the admin panel."""

from unittest.mock import patch

import pytest
from django.contrib.admin.models import DELETION, LogEntry

from game.common import batches
from game.common.admin import deletion
from game.models import Game
from tests.support.games import SHORTEST
from tests.support.panel import LIST, confirmation, hidden_fields, listed, many, words
from tests.support.stored import at_once, locked_out, started

pytestmark = pytest.mark.django_db


def select_all(client, games, query=""):
    return confirmation(client, f"{LIST}?{query}", select_across=1, _selected_action=games[0].pk)


def test_one_game_or_some(admin):
    first, kept, *others = (started(*SHORTEST) for _ in range(4))
    admin.post(f"{LIST}{first.id}/delete/", {"post": "yes"})
    form = confirmation(admin, _selected_action=[game.id for game in others])
    assert Game.objects.count() == 3
    assert "Deleted 2 games." in admin.post(LIST, form, follow=True).text
    assert listed(admin) == [kept.code]


def test_ten_thousand_go_in_short_transactions_and_no_others_with_them(admin):
    doomed, kept = many(10_000), started()
    query = "status__exact=cancelled"
    form = select_all(admin, doomed, query)
    (begun_since,) = many(1)
    with patch.object(batches.time, "sleep") as pause:
        assert admin.post(f"{LIST}?{query}", form).url == f"{LIST}?{query}"
    assert pause.call_count == 99
    assert listed(admin) == [begun_since.code, kept.code]
    assert LogEntry.objects.filter(action_flag=DELETION).count() == 10_000


@pytest.mark.parametrize("from_its_page", [False, True])
def test_a_form_that_is_sent_twice_gets_the_same_answer(admin, from_its_page):
    game = started()
    path = f"{LIST}{game.id}/delete/" if from_its_page else LIST
    page = admin.get(path).text
    form = hidden_fields(page) if from_its_page else confirmation(admin, _selected_action=game.id)
    for _ in range(2):
        assert "Deleted 1 game." in admin.post(path, form, follow=True).text
    assert LogEntry.objects.count() == 1
    assert "nothing left to delete" in admin.get(f"{LIST}{game.id}/delete/", follow=True).text


@pytest.mark.django_db(transaction=True)
def test_two_requests_at_once_log_each_game_once(admin):
    form = select_all(admin, many(150))
    assert at_once(2, lambda _: admin.post(LIST, form).status_code) == [302, 302]
    assert (Game.objects.count(), LogEntry.objects.count()) == (0, 150)


def test_in_steps_it_shows_progress_even_from_a_page_that_disappears(admin, monkeypatch):
    monkeypatch.setattr(deletion, "STEP_SECONDS", 0)
    asked = {"action": "delete_selected", "select_across": 1, "_selected_action": many(250)[0].pk}
    answer = admin.post(f"{LIST}?p=5", asked | {"index": 0})
    for expected in ("so far: 100 of 250.", "so far: 200 of 250.", "Deleted 250 games."):
        path = answer.text.split('id="deletion"')[0].split('action="')[-1].split('"')[0]
        answer = admin.post(path, hidden_fields(answer.text) | {"in_steps": "yes"}, follow=True)
        assert expected in words(answer.text)


@pytest.mark.django_db(transaction=True)
def test_it_outwaits_a_busy_database(admin):
    form = select_all(admin, many(150))
    with locked_out([False, *[True] * 10]):
        assert "Deleted 150 games." in admin.post(LIST, form, follow=True).text
    assert (Game.objects.count(), LogEntry.objects.count()) == (0, 150)


def test_after_an_outage_it_says_how_far_it_got_and_can_continue(admin, monkeypatch):
    monkeypatch.setattr(batches, "PATIENCE_SECONDS", 0)
    form = select_all(admin, many(150))
    with locked_out([False, True]):
        page = admin.post(LIST, form).text
    assert "Deleted so far: 100 of 150. The database is busy" in words(page)
    assert (Game.objects.count(), LogEntry.objects.count()) == (50, 100)
    assert "Deleted 150 games." in admin.post(LIST, hidden_fields(page), follow=True).text
    assert not Game.objects.exists()


def test_a_damaged_form_deletes_nothing(admin):
    form = confirmation(admin, _selected_action=started().id)
    assert admin.post(LIST, form | {"job": form["job"][1:]}).status_code == 400
    assert Game.objects.count() == 1


def test_one_lists_form_deletes_nothing_from_another(admin):
    form = confirmation(admin, _selected_action=started().id)
    assert admin.post("/admin/questions/questionset/", form).status_code == 400
