"""A server never says that it is ready on a database that it cannot play on."""

import psycopg
import pytest

from tests.deployment.starting import refusal_to_start
from tests.support.server import the_one_line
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


def test_health_fails_once_a_newer_version_has_migrated_postgresql(postgresql, new_server, visit):
    url = postgresql.new_database()
    server = new_server(DATABASE_URL=url)
    probe = visit(server.url)
    assert probe.get("/healthz").status_code == 200
    with psycopg.connect(url) as database:
        database.execute(FROM_THE_FUTURE.format(app="game"))
    until(lambda: probe.get("/healthz").status_code == 503)
    assert "game.9999_future" in server.log
    server.stop()
    assert "game.9999_future" in refusal_to_start(server)
