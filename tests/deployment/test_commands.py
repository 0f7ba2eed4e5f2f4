"""Commands that come before the first `serve`, and backups."""

import os
import sqlite3
import sys

import pytest

from snakes_site import environment
from tests.support.server import manage, run, the_one_line


def test_an_administrator_can_be_made_before_the_first_start(new_server):
    server = new_server(fresh=True, start=False)
    who = ["--noinput", "--username", "me", "--email", ""]
    result = server.manage("createsuperuser", *who, DJANGO_SUPERUSER_PASSWORD="a long one")
    assert "Began a new database" in result.stdout, result.stderr
    with server.sqlite() as database:
        assert database.execute("SELECT username FROM auth_user").fetchall() == [("me",)]


def test_other_commands_say_that_there_is_no_database_yet(tmp_path):
    for command in (["prune", "--days", "1"], ["axes_reset"], ["backup", tmp_path / "backup"]):
        line = the_one_line(manage(*command, SNAKES_DATA_DIR=tmp_path))
        assert f"no database yet at {tmp_path}" in line


def test_a_database_that_lacks_a_migration_says_so(new_server):
    server = new_server(start=False)
    server.manage("migrate", "axes", "zero").check_returncode()
    assert "older version" in the_one_line(server.manage("axes_reset"))


def test_the_key_file_needs_no_hard_links(tmp_path, monkeypatch):
    def refuse(*args, **kwargs):
        raise PermissionError(1, "Operation not permitted")

    for lacking in ("link", "chmod"):
        monkeypatch.setattr(os, lacking, refuse)
    assert environment.secret_key(tmp_path) == (tmp_path / "secret_key").read_text(encoding="utf-8")


@pytest.mark.parametrize("key", [None, "k" * 50], ids=["key file", "key setting"])
def test_a_backup_of_a_running_server_restores_games_and_seats(new_server, pair, tmp_path, key):
    server = new_server(SNAKES_SECRET_KEY=key)
    code, ana, _ = pair(server)
    server.script((1, 1))
    move = ana.open(code).roll()
    assert f"Backed up {server.folder}" in server.manage("backup", tmp_path / "backup").stdout
    assert "exists already" in the_one_line(server.manage("backup", tmp_path / "backup"))
    if key:
        unaware = server.manage("backup", tmp_path / "keyless", SNAKES_SECRET_KEY=None)
        assert "without the secret key" in the_one_line(unaware)
        assert [path.name for path in (tmp_path / "keyless").iterdir()] == ["games.sqlite3"]
    server.stop()
    restored = ana.open(code, url=new_server(folder=tmp_path / "backup").url)
    assert restored.moves == [move]
    assert restored.roll()["number"] == 2


def test_a_backup_that_fails_leaves_nothing_and_can_be_tried_again(new_server, tmp_path):
    server = new_server(start=False)
    folder = tmp_path / "backups" / "today"
    small_disk = "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (65536, 65536))"
    program = [sys.executable, "-c", f"{small_disk}; from snakes_site import cli; cli.main()"]
    assert "Cannot back up" in the_one_line(run(*program, "backup", folder, **server.settings))
    assert list(folder.parent.iterdir()) == []
    server.manage("backup", folder).check_returncode()
    copy = sqlite3.connect(folder / "games.sqlite3")
    assert copy.execute("SELECT count(*) FROM game_game").fetchone() == (0,)
    copy.close()
