"""Who may use the admin panel, and what other people's text can do there."""

from unittest.mock import patch

import pytest
from django.test import Client

from game.models import Game
from game.play.live import threadsafe
from tests.support.games import SHORTEST
from tests.support.panel import BOARDS, LIST, listed, page_of
from tests.support.stored import started

pytestmark = pytest.mark.django_db


def test_names_stay_text(admin):
    game = started((1, 2), names=("<img src=x>", ""))
    paths = ["/admin/", LIST, page_of(game), f"{LIST}{game.id}/seats/1/link/"]
    with patch.object(threadsafe, "seats_online", return_value={(game.code, 1)}):
        answers = [admin.get(path) for path in (*paths, f"{LIST}{game.id}/delete/")]
    answers.append(admin.post(LIST, {"action": "delete_selected", "_selected_action": game.id}))
    for answer in answers:
        assert "&lt;img src=x&gt;" in answer.text
        assert "<img src=x" not in answer.text


def test_even_a_superuser_cannot_add_or_edit(admin):
    assert admin.post(page_of(started()), {"status": "waiting"}).status_code == 403
    assert admin.get(f"{LIST}add/").status_code == 403


def test_the_view_permission_is_enough_to_inspect_but_not_to_delete(staff):
    game, viewer = started(*SHORTEST), staff("view_game")
    assert "Games a day" in viewer.get("/admin/").text
    assert listed(viewer) == [game.code]
    assert "Player 1 Wins!" in viewer.get(page_of(game)).text
    assert viewer.get(f"{LIST}export/").status_code == 200
    assert viewer.post(f"{LIST}{game.id}/delete/", {"post": "yes"}).status_code == 403
    viewer.post(LIST, {"action": "delete_selected", "_selected_action": game.id, "post": "yes"})
    assert Game.objects.count() == 1


def test_without_it_nothing_is_shown(client, staff):
    game, stranger = started(), staff()
    assert "Games a day" not in stranger.get("/admin/").text
    moves = f"{LIST}export/moves/", f"{LIST}{game.id}/moves/"
    for path in (
        LIST,
        f"{LIST}export/",
        *moves,
        page_of(game),
        f"{LIST}{game.id}/seats/1/link/",
        BOARDS,
    ):
        assert stranger.get(path).status_code == 403
        assert client.get(path).url.startswith("/admin/login/")


def test_logging_in_and_out_keeps_the_seat(client, admin_user):
    record = client.post("/games/").url + "record.json"
    assert client.post("/admin/login/", {"username": "admin", "password": "password"}).url
    assert client.get(record).json()["you"] == [1]
    client.post("/admin/logout/")
    assert client.get(LIST).status_code == 302
    assert client.get(record).json()["you"] == [1]


def test_logins_are_throttled_by_address(client, admin_user):
    def attempt(client, password):
        return client.post("/admin/login/", {"username": "admin", "password": password}).status_code

    assert [attempt(client, "wrong") for _ in range(5)] == [200, 200, 200, 200, 429]
    assert attempt(client, "password") == 429
    assert attempt(Client(REMOTE_ADDR="10.0.0.2"), "password") == 302
