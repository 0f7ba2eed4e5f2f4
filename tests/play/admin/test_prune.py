from datetime import timedelta
from unittest.mock import patch

import pytest
from axes.models import AccessAttempt, AccessLog
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game.boards.services import save_board
from game.common import batches
from game.core.board import Board
from game.models import DrawnBoard, Game, Move
from game.play.services.deletion import delete_games
from tests.support.people import Person
from tests.support.stored import age, started, throw

pytestmark = pytest.mark.django_db


@pytest.fixture
def kept():
    """Beside one idle game: an old game that was played just now, and a new one."""
    started((1, 2))
    resumed = started((1, 2))
    long_ago = timezone.now() - timedelta(days=31)
    Game.objects.update(created_at=long_ago, changed_at=long_ago)
    Move.objects.update(created_at=long_ago)
    return {throw(resumed, (1, 2)).code, started().code}


def test_only_idle_games_go(kept, capsys):
    call_command("prune", "--days=30")
    assert capsys.readouterr().out == "Deleted 1 game(s).\n"
    assert {game.code for game in Game.objects.all()} == kept


def test_a_dry_run_deletes_nothing(kept, capsys):
    call_command("prune", "--days=30", "--dry-run")
    assert (capsys.readouterr().out, Game.objects.count()) == ("Would delete 1 game(s).\n", 3)


@pytest.mark.parametrize("arguments", [[], ["--days=0"], ["--days=99999999999"]])
def test_it_needs_a_sensible_age(arguments):
    with pytest.raises(CommandError, match="--days"):
        call_command("prune", *arguments)


def test_only_old_boards_that_no_game_uses_go(capsys):
    unused, of_idle_game, in_use, new = (
        DrawnBoard.objects.create(side=5, jumps=[[3, 12]]) for _ in range(4)
    )
    age(Person().create(board=of_idle_game.code), days=31)
    Person().create(board=in_use.code)
    DrawnBoard.objects.exclude(pk=new.pk).update(used_at=unused.used_at - timedelta(days=32))
    call_command("prune", "--days=30", "--dry-run")
    assert "Would delete 2 drawn board(s)." in capsys.readouterr().out
    assert DrawnBoard.objects.count() == 4
    call_command("prune", "--days=30")
    assert capsys.readouterr().out == "Deleted 1 game(s).\nDeleted 2 drawn board(s).\n"
    assert set(DrawnBoard.objects.all()) == {in_use, new}


@pytest.mark.django_db(transaction=True)
def test_it_leaves_the_database_free_between_short_transactions(monkeypatch):
    for _ in range(5):
        age(started(), days=31)
    pauses = []

    def sleep(seconds):
        pauses.append((Game.objects.count(), connection.in_atomic_block, seconds > 0))

    monkeypatch.setattr(batches, "BATCH_SIZE", 2)
    monkeypatch.setattr(batches.time, "sleep", sleep)
    call_command("prune", "--days=30")
    assert (pauses, Game.objects.count()) == ([(3, False, True), (1, False, True)], 0)


def test_old_records_of_admin_logins_go_with_their_addresses(admin_user, capsys):
    for address in ("203.0.113.1", "203.0.113.2"):
        client = Client(REMOTE_ADDR=address)
        client.post("/admin/login/", {"username": "admin", "password": "password"})
        Client(REMOTE_ADDR=address).post("/admin/login/", {"username": "a", "password": "b"})
    long_ago = timezone.now() - timedelta(days=31)
    for model in (AccessLog, AccessAttempt):
        model.objects.filter(ip_address="203.0.113.1").update(attempt_time=long_ago)
    Session.objects.exclude(pk=client.session.session_key).update(expire_date=long_ago)

    call_command("prune", "--days=30", "--dry-run")
    assert "Would delete 2 record(s) of admin logins." in capsys.readouterr().out
    assert Session.objects.count() == 2
    call_command("prune", "--days=30")
    assert "Deleted 2 record(s) of admin logins." in capsys.readouterr().out
    for model in (AccessLog, AccessAttempt):
        assert [row.ip_address for row in model.objects.all()] == ["203.0.113.2"]
    assert Session.objects.get().pk == client.session.session_key


@pytest.mark.parametrize(
    "path", ["/b/{}/", "/print/?board={}", "/new/?board={}", "/boards/?from={}", None]
)
def test_an_old_board_that_was_opened_printed_or_played_lately_stays(client, path):
    with patch.object(timezone, "now", return_value=timezone.now() - timedelta(days=40)):
        used, _unused = (save_board(Board(5, {3: end}), "ana", "") for end in (12, 13))
    if path:
        assert client.get(path.format(used.code)).status_code == 200
    else:
        Person().create(board=used.code)
        delete_games(games=Game.objects.all())
    call_command("prune", "--days=30")
    assert list(DrawnBoard.objects.all()) == [used]


def test_opening_a_board_again_on_the_same_day_writes_nothing(client):
    drawn = save_board(Board(5, {3: 12}), "ana", "")
    with CaptureQueriesContext(connection) as queries:
        client.get(drawn.get_absolute_url())
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
