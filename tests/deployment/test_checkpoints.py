"""Checkpoints never race a write, and they damage nothing."""

import random
import re
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from snakes_site.backends.checkpoints import PRAGMAS, Checkpointer
from tests.support.server import run
from tests.support.visitor import play_out
from tests.support.waiting import until


@pytest.fixture
def database(tmp_path):
    """A connection, the checkpointer of its database, and the database's path."""
    path = tmp_path / "test.sqlite3"
    checkpointer = Checkpointer(path)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript(
            f"{PRAGMAS} PRAGMA synchronous=OFF;"
            "CREATE TABLE people (id INTEGER PRIMARY KEY, name TEXT, notes TEXT);"
            "CREATE INDEX names ON people (name)"
        )
        yield connection, checkpointer, path
    checkpointer.close()


def test_no_checkpoint_runs_while_another_connection_may_write(database):
    writer, checkpointer, path = database
    before = path.stat().st_size
    writer.execute("BEGIN IMMEDIATE")
    with pytest.raises(sqlite3.OperationalError, match="locked"):
        checkpointer.run()
    assert path.stat().st_size == before
    writer.execute("ROLLBACK")
    checkpointer.run()
    assert path.stat().st_size > before


def test_an_idle_database_is_not_written_to(database):
    connection, checkpointer, _ = database
    checkpointer.run()
    version = connection.execute("PRAGMA data_version").fetchone()
    checkpointer.run()
    assert connection.execute("PRAGMA data_version").fetchone() == version


def test_a_long_reader_keeps_its_snapshot_and_only_delays_the_checkpoint(database):
    writer, checkpointer, path = database
    writer.execute("INSERT INTO people VALUES (1, 'Ana', '')")
    with closing(sqlite3.connect(path, isolation_level=None)) as reader:
        reader.executescript("BEGIN; SELECT * FROM people")
        writer.execute("DELETE FROM people")
        checkpointer.run()
        assert reader.execute("SELECT name FROM people").fetchall() == [("Ana",)]
    assert b"Ana" in path.with_name("test.sqlite3-wal").read_bytes()
    checkpointer.run()
    assert b"Ana" not in path.with_name("test.sqlite3-wal").read_bytes()


def test_rows_that_moved_between_pages_leave_no_copy_and_the_others_stay_whole(database):
    """With `secure_delete` alone, some of these deleted names stay in the file."""
    connection, checkpointer, path = database
    chance, people = random.Random(1), {}
    for first in range(0, 10_000, 500):
        connection.execute("BEGIN")
        for number in range(first, first + 500):
            notes = "n" * chance.choice([chance.randrange(80)] * 99 + [20_000])
            people[number] = (number, f"{chance.randrange(999)} Pupil{number}.", notes)
            connection.execute("INSERT INTO people VALUES (?, ?, ?)", people[number])
        for _ in range(4):
            start = chance.randrange(len(people))
            for number in list(people)[start : start + 48]:
                connection.execute("DELETE FROM people WHERE id = ?", [people.pop(number)[0]])
        connection.execute("COMMIT")
        checkpointer.run()
    assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert connection.execute("SELECT * FROM people").fetchall() == list(people.values())
    stored = path.read_bytes() + path.with_name("test.sqlite3-wal").read_bytes()
    assert set(map(int, re.findall(rb"Pupil(\d+)\.", stored))) == set(people)


WRITER = """
import django
django.setup()
from django.db import connection, transaction
from snakes_site.backends import sqlite
sqlite.LONG_LOG_BYTES = 100_000
with connection.cursor() as cursor:
    assert cursor.execute("PRAGMA wal_autocheckpoint").fetchone() == (0,)
    for number in range(150):
        with transaction.atomic():
            cursor.execute("INSERT INTO extra VALUES (%s)", ["x" * 9000])
        print(sqlite.checkpointer(django.conf.settings.SNAKES_DATA_DIR).log_bytes())
"""


def write_as_a_command(server):
    settings = server.settings | {"DJANGO_SETTINGS_MODULE": "snakes_site.settings"}
    result = run(sys.executable, "-c", WRITER, **settings)
    assert result.returncode == 0, result.stderr
    return list(map(int, result.stdout.split()))


def test_commands_beside_a_busy_server_lose_nothing(new_server, visit):
    server = new_server(rig={"checkpoint_seconds": 0.02})
    with server.sqlite() as database:
        database.execute("CREATE TABLE extra (text)")
    ana, played = visit(server.url), {}
    with ThreadPoolExecutor(2) as pool:
        commands = [pool.submit(write_as_a_command, server) for _ in range(2)]
        while not all(command.done() for command in commands):
            code = ana.create(mode="local")
            play_out(socket := ana.open(code))
            played[code] = socket.moves
    assert all(command.result() for command in commands)
    until(lambda: (server.folder / "games.sqlite3-wal").stat().st_size < 8192, "an empty log")
    server.stop()
    with server.sqlite() as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert database.execute("SELECT count(*) FROM extra").fetchone() == (300,)
        (moves,) = database.execute("SELECT count(*) FROM game_move").fetchone()
    assert moves == sum(map(len, played.values()))


def test_a_long_command_with_no_server_keeps_its_log_short(new_server):
    server = new_server(start=False)
    with server.sqlite() as database:
        database.execute("CREATE TABLE extra (text)")
    assert max(write_as_a_command(server)) < 150_000
    assert not (server.folder / "games.sqlite3-wal").exists()
