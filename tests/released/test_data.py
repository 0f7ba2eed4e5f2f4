"""The release's data opens whole under today's `serve`, and its games go on.

The tests share a server for each database, so each plays only a game of its own.
"""

import shutil
import sqlite3
from contextlib import ExitStack, closing

import psycopg
import pytest

from tests.released.comparing import changes
from tests.released.frozen import V1, answer, read, seeded_throws
from tests.support.programs import PostgreSQL
from tests.support.server import Server
from tests.support.visitor import code_in, play_out

GAMES = read("games.json")
PEOPLE = read("people.json")
TABLES = ["auth_user", "game_game", "game_player", "game_holder", "game_move"]
MIGRATE = """
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
MigrationExecutor(connection).migrate({targets})
"""


def restore(database):
    database.executescript((V1 / "database.sql").read_text(encoding="utf-8"))


def restore_to_postgresql(server, url):
    """The release's migrations and its rows. The later migrations are left to `serve`."""
    with closing(sqlite3.connect(":memory:")) as source:
        restore(source)
        latest = source.execute("SELECT app, max(name) FROM django_migrations GROUP BY app")
        migrated = server.manage("shell", "-c", MIGRATE.format(targets=latest.fetchall()))
        assert migrated.returncode == 0, migrated.stderr
        with psycopg.connect(url, options="-c timezone=UTC") as target:
            for table in TABLES:
                rows = source.execute(f"SELECT * FROM {table}")
                columns = ", ".join(f'"{column[0]}"' for column in rows.description)
                with target.cursor().copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                    for row in rows:
                        copy.write_row(row)
                sequence = f"pg_get_serial_sequence('{table}', 'id')"
                target.execute(f"SELECT setval({sequence}, max(id)) FROM {table}")


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def upgraded(request, prepared_folder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    shutil.copytree(prepared_folder / "static", folder / "static")  # It saves collecting them.
    shutil.copy(V1 / "secret_key", folder)
    with ExitStack() as stack:
        url = None
        if request.param == "postgresql":
            url = stack.enter_context(PostgreSQL()).new_database()
        server = Server(folder, rig={"computer_pause": 0.01}, DATABASE_URL=url)
        if url:
            restore_to_postgresql(server, url)
        else:
            with server.sqlite() as database:
                restore(database)
        stack.callback(server.launch().stop)
        yield server.ready()
    assert "Traceback" not in server.log, server.log


@pytest.fixture
def people(upgraded, visit):
    """The release's browsers, with the cookies that it gave them."""
    visitors = {who: visit(upgraded.url) for who in PEOPLE["cookies"]}
    for who, visitor in visitors.items():
        for name, value in PEOPLE["cookies"][who].items():
            visitor.http.cookies.set(name, value, domain="127.0.0.1")
    return visitors


def claim(visitor, link):
    path, token = link.split("#")
    assert visitor.get(path).status_code == 200
    code_in(visitor.post(path, token=token))
    return visitor


@pytest.mark.parametrize("name", [name for name in GAMES if name != "transcript"])
def test_a_game_is_as_it_was_and_goes_on(upgraded, people, name):
    code, released = GAMES[name]["code"], read(f"records/{name}.json")
    ana, ben = people["ana"], people["ben"]
    assert changes(released, ana.record(code)) == []
    for who, seats in GAMES[name]["seats"].items():
        assert people[who].get(f"/g/{code}/").status_code == 200
        assert people[who].record(code)["you"] == seats

    if released["rematch"]:
        assert ana.rematch(code) in {released["rematch"], GAMES["series-3"]["code"]}
        return
    if released["status"] == "finished":
        code = ben.rematch(code)
        assert ana.record(code)["score"] == released["score"][::-1]
    assert f"/g/{code}/" in ana.get("/").text
    if released["status"] == "waiting":
        ben.join(code, name="Ben")

    before = ana.record(code)
    upgraded.script(*seeded_throws(1))
    second = people["tablet"] if name == "shared-seat" else ben
    sockets = [player.open(code, before["last"]) for player in (ana, second)]
    if released["mode"] == "computer":
        while sockets[0].until(lambda socket: socket.state["turn"] != 2)["turn"]:
            assert isinstance(sockets[0].roll(), dict)
    else:
        play_out(*sockets)
    after = ana.record(code)
    assert after["moves"] == before["moves"] + sockets[0].moves
    assert (after["status"], sum(after["score"])) == ("finished", sum(before["score"]) + 1)


@pytest.mark.parametrize("name", GAMES)
def test_private_links_give_their_seats(upgraded, visit, name):
    game = GAMES[name]
    for who, link in game["links"].items():
        assert claim(visit(upgraded.url), link).record(game["code"])["you"] == game["seats"][who]


def test_the_first_link_of_a_series_reaches_its_latest_game(upgraded, visit):
    phone = claim(visit(upgraded.url), GAMES["series-1"]["links"]["ben"])
    for game in (GAMES["series-2"], GAMES["series-3"]):
        assert phone.record(game["code"])["you"] == game["seats"]["ben"]


def test_the_last_name_used_is_remembered(people):
    assert 'value="Andrés"' in people["ben"].get("/").text


def test_the_administrator_logs_in_and_sees_every_game(upgraded, visit):
    host = visit(upgraded.url)
    assert host.post("/admin/login/", **PEOPLE["administrator"]).status_code == 302
    listed = host.get("/admin/game/game/").text
    assert [name for name, game in GAMES.items() if game["code"] not in listed] == []
    assert host.get("/admin/game/game/2/change/").status_code == 200


def test_the_wire_transcript_replays(upgraded, people):
    transcript, sockets = read("transcript.json"), {}
    upgraded.script(*transcript["dice"])
    for step in transcript["steps"]:
        assert changes(step["gets"], answer(step, people, sockets)) == [], step
