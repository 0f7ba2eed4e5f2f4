"""Today's `serve`, started on the data that a release stored."""

import sqlite3
from contextlib import ExitStack, closing, contextmanager

import psycopg

from tests.released.frozen import SECRET_KEY
from tests.support.programs import PostgreSQL
from tests.support.server import Server
from tests.support.visitor import code_in

MIGRATE = """
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
MigrationExecutor(connection).migrate({targets})
"""
TABLES = """
SELECT name FROM sqlite_master
WHERE type = 'table' AND name NOT IN ('django_migrations', 'sqlite_sequence')
"""


@contextmanager
def upgraded_server(dump, database, folder, prepared_folder, **rig):
    """`dump` is the release's SQL, and `database` is "sqlite" or "postgresql"."""
    (folder / "secret_key").write_text(SECRET_KEY, encoding="utf-8")
    with ExitStack() as stack:
        url = stack.enter_context(PostgreSQL()).new_database() if database == "postgresql" else None
        rig, static = {"computer_pause": 0.01, **rig}, prepared_folder / "static"
        server = Server(folder, rig=rig, static=static, DATABASE_URL=url)
        if url:
            _copy_to_postgresql(dump, server, url)
        else:
            with server.sqlite() as connection:
                connection.executescript(dump)
        stack.callback(server.launch().stop)
        yield server.ready()
    assert "Traceback" not in server.log, server.log


def _copy_to_postgresql(dump, server, url):
    """Apply the release's migrations and copy its rows. Later migrations are left to `serve`."""
    with closing(sqlite3.connect(":memory:")) as source:
        source.executescript(dump)
        latest = source.execute("SELECT app, max(name) FROM django_migrations GROUP BY app")
        migrated = server.manage("shell", "-c", MIGRATE.format(targets=latest.fetchall()))
        assert migrated.returncode == 0, migrated.stderr
        tables = {name for (name,) in source.execute(TABLES)}
        with psycopg.connect(url, options="-c timezone=UTC") as target:
            for table in tables:  # In any order, because foreign keys are checked at the commit.
                rows = source.execute(f"SELECT * FROM {table}")
                columns = ", ".join(f'"{column[0]}"' for column in rows.description)
                with target.cursor().copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                    for row in rows:
                        copy.write_row(row)
            for table, last_id in source.execute("SELECT name, seq FROM sqlite_sequence"):
                if table in tables and last_id:
                    sequence = f"pg_get_serial_sequence('{table}', 'id')"
                    target.execute(f"SELECT setval({sequence}, {last_id})")


def returning_people(release, server, visit):
    """The release's browsers, with the cookies that it gave them."""
    cookies = release.read("people.json")["cookies"]
    visitors = {who: visit(server.url) for who in cookies}
    for who, visitor in visitors.items():
        for name, value in cookies[who].items():
            visitor.http.cookies.set(name, value, domain="127.0.0.1")
    return visitors


def claim(visitor, link):
    path, token = link.split("#")
    assert visitor.get(path).status_code == 200
    code_in(visitor.post(path, token=token))
    return visitor
