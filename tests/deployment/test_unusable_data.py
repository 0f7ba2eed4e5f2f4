"""A server never says that it is ready on a database that it cannot play on."""

import os
import shutil

import psycopg
import pytest

from tests.deployment.starting import refusal_to_start
from tests.support.programs import require
from tests.support.server import RIGGED, the_one_line
from tests.support.waiting import until

FROM_THE_FUTURE = (
    "INSERT INTO django_migrations (app, name, applied) "
    "VALUES ('{app}', '9999_future', CURRENT_TIMESTAMP)"
)


@pytest.mark.parametrize("app", ["game", "an_app_to_come"])
def test_a_database_from_a_newer_version_is_refused(new_server, app):
    server = new_server(start=False)
    with server.sqlite() as database:
        database.execute(FROM_THE_FUTURE.format(app=app))
    line = refusal_to_start(server)
    assert f"{app}.9999_future" in line
    assert "Upgrade" in line
    assert "restore" in line


def test_a_backup_from_a_newer_version_is_not_restored(new_server, tmp_path):
    newer, server = new_server(start=False), new_server(start=False)
    with newer.sqlite() as database:
        database.execute(FROM_THE_FUTURE.format(app="game"))
    newer.manage("backup", tmp_path / "backup").check_returncode()
    assert "game.9999_future" in the_one_line(server.manage("restore", tmp_path / "backup"))


def test_health_fails_once_a_newer_version_has_migrated_postgresql(new_database, new_server, visit):
    url = new_database()
    server = new_server(DATABASE_URL=url)
    probe = visit(server.url)
    assert probe.get("/healthz").status_code == 200
    with psycopg.connect(url) as database:
        database.execute(FROM_THE_FUTURE.format(app="game"))
    until(lambda: probe.get("/healthz").status_code == 503)
    assert "game.9999_future" in server.log
    server.stop()
    assert "game.9999_future" in refusal_to_start(server)


def without_roots_powers():
    """Root may write to any file, so under root the server gives that capability up."""
    if os.geteuid() != 0:
        return RIGGED
    dropped = ["--bounding-set=-dac_override", "--inh-caps=-dac_override"]
    return [require("util-linux", "setpriv"), *dropped, *RIGGED]


@pytest.mark.parametrize("name", ["games.sqlite3", "games.sqlite3-wal", "games.sqlite3-shm"])
def test_a_read_only_file_is_named(new_server, visit, name):
    server = new_server(start=False, program=without_roots_powers())
    (server.folder / name).touch()
    (server.folder / name).chmod(0o444)
    assert f"Cannot write to {server.folder / name}." in refusal_to_start(server)
    (server.folder / name).chmod(0o644)
    assert visit(server.start().url).create()


@pytest.mark.skipif(os.geteuid() != 0, reason="Only root can give a file away")
def test_another_users_file_is_named(new_server):
    server = new_server(start=False, program=without_roots_powers())
    shutil.chown(server.folder / "games.sqlite3", "nobody")
    assert f"Cannot write to {server.folder / 'games.sqlite3'}." in refusal_to_start(server)
