"""PostgreSQL as hosts really run it: behind a pooler, a firewall or a list of addresses."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import quote

import psycopg
from redis import Redis as RedisClient

from tests.deployment.starting import refusal_to_start
from tests.support.programs import PgBouncer, Standby
from tests.support.relay import Relay
from tests.support.server import banner, free_port
from tests.support.visitor import play_out, take_turn
from tests.support.waiting import until

KEY = "k" * 50


def test_a_cluster_behind_pgbouncer(postgresql, redis, new_server, pair):
    with PgBouncer(postgresql) as pooler:
        url = pooler.new_database()
        shared = {"DATABASE_URL": url, "REDIS_URL": redis.url, "SNAKES_SECRET_KEY": KEY}
        servers = [new_server(start=False, **shared).launch() for _ in range(3)]
        assert sum("new database" in banner(one.ready()) for one in servers) == 1
        code, ana, ben = pair(*servers[:2])
        sockets = [ana.open(code), ben.open(code)]
        servers[0].script((1, 2), (1, 3))
        with psycopg.connect(url) as other:
            assert other.execute("SHOW lock_timeout").fetchone() == ("0",)
            assert not other.execute("SELECT FROM pg_locks WHERE locktype = 'advisory'").rowcount
            other.execute("LOCK TABLE game_move IN EXCLUSIVE MODE")
            assert sockets[0].roll() == "unavailable"
        assert "lock timeout" in servers[0].log
        assert take_turn(*sockets)["dice"] == [1, 3]
        play_out(*sockets)
        assert sockets[1].moves == ana.record(code)["moves"]
        streamed = (
            "from django.db import connection; print(type(connection.chunked_cursor().cursor))"
        )
        assert re.search(r"\.Cursor'", servers[0].manage("shell", "-c", streamed).stdout)


def test_the_first_page_after_idle_connections_die_is_served(
    postgresql, new_database, new_server, visit
):
    with closing(Relay(postgresql.port)) as line:
        url = new_database().replace(f":{postgresql.port}/", f":{line.port}/")
        ana = visit(new_server(DATABASE_URL=url).url)
        record = f"/g/{ana.create()}/record.json"
        for drop in (line.cut, line.go_silent):
            with ThreadPoolExecutor(6) as crowd:  # So that the pool has several to lose.
                list(crowd.map(ana.get, [record] * 30))
            drop()
            assert ana.get(record).status_code == 200


class TestSitesOnOneRedis:
    @staticmethod
    def groups(redis, code):
        """How many processes listen under each name that the game has on Redis."""
        with RedisClient.from_url(redis.url) as client:
            names = client.pubsub_channels(f"*{code}*")
            return sorted(count for _, count in client.pubsub_numsub(*names))

    def test_a_cluster_is_one_site_and_a_copy_is_another(
        self, postgresql, new_database, redis, new_server, pair
    ):
        url = new_database()
        name = url.rpartition("/")[2]
        shared = {"REDIS_URL": redis.url, "SNAKES_SECRET_KEY": KEY, "rig": {"check_seconds": 3600}}
        first = new_server(DATABASE_URL=url, **shared)
        code, ana, _ = pair(first)
        first.stop()
        with psycopg.connect(postgresql.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}_copy TEMPLATE {name}")
        spellings = [
            f"127.0.0.1:{free_port()},localhost:{postgresql.port}/{name}",
            f"{quote(str(postgresql.folder), safe='')}:{postgresql.port}/{name}",
            f"127.0.0.1:{postgresql.port}/{name}_copy",
        ]
        servers = [
            new_server(DATABASE_URL=f"postgresql://snakes@{one}", start=False, **shared).launch()
            for one in spellings
        ]
        here, there, copy = (ana.open(code, url=server.ready().url) for server in servers)
        until(lambda: sum(self.groups(redis, code)) == 3)
        assert self.groups(redis, code) == [1, 2]
        servers[2].script((6, 5))
        servers[0].script((1, 2))
        copy.roll()
        assert take_turn(here, there)["dice"] == [1, 2]
        assert here.moves == there.moves != copy.moves

    def test_a_restored_sqlite_backup_is_another_site(self, redis, new_server, pair, tmp_path):
        live = new_server(REDIS_URL=redis.url)
        code, ana, _ = pair(live)
        live.manage("backup", tmp_path / "copy").check_returncode()
        others = [
            new_server(folder=live.folder, REDIS_URL=redis.url.removesuffix("/0")),
            new_server(folder=live.folder, REDIS_URL=redis.url.removesuffix("0") + "1"),
            new_server(folder=tmp_path / "copy", REDIS_URL=redis.url),
        ]
        for server in (live, *others):
            ana.open(code, url=server.url)
        until(lambda: sum(self.groups(redis, code)) == 4)
        assert self.groups(redis, code) == [1, 1, 2]


def test_the_primary_is_found_when_a_standby_is_listed_first(
    postgresql, new_database, new_server, pair
):
    name = new_database().rpartition("/")[2]
    with Standby(postgresql) as standby:
        alone = new_server(start=False, DATABASE_URL=standby.url(name))
        assert "read-only" in refusal_to_start(alone)
        hosts = f"127.0.0.1:{standby.port},127.0.0.1:{postgresql.port}"
        code, ana, _ = pair(new_server(DATABASE_URL=f"postgresql://snakes@{hosts}/{name}"))
        assert ana.open(code).roll()["number"] == 1
