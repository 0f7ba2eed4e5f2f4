"""The servers that are measured. Each runs in processes of its own, on loopback."""

import json
import secrets
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import cycle
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import psutil

from game.core.rules import CLASSIC
from tests.support.programs import PostgreSQL, Redis
from tests.support.server import MANAGE, Server, run


class Seat(NamedTuple):
    port: int
    cookie: str


class Fixture(NamedTuple):
    """A game that is ready to be opened."""

    code: str
    seats: list[Seat]
    length: int | None = None  # The relay knows no rules, so it is told when a game ends.


@dataclass
class Target:
    servers: list[Any]

    def games(self, count: int, moves: int = 0, **options: int) -> list[Fixture]:
        """New games, each with up to `moves` already made. Two processes get a seat each.

        The options are those of `benchmarks.seed.Options`.
        """
        arguments = json.dumps({"count": count, "moves": moves, **options})
        command = [sys.executable, "-m", "benchmarks.seed", arguments]
        result = run(*command, **self.servers[0].settings)
        result.check_returncode()
        seeded = json.loads(result.stdout)
        ports = cycle(server.port for server in self.servers)
        places = list(map(Seat, ports, seeded["cookies"]))
        return [Fixture(code, places) for code in seeded["codes"]]

    def cpu_seconds(self) -> float:
        return float(sum(sum(process.cpu_times()[:2]) for process in self._processes()))

    def memory(self) -> int:
        return sum(process.memory_info().rss for process in self._processes())

    def _processes(self) -> list[Any]:
        """The servers' own, and their solvers'."""
        servers = [psutil.Process(server.process.pid) for server in self.servers]
        return [process for server in servers for process in (server, *server.children())]


class Relay(Target):
    def games(self, count: int, moves: int = 0, **options: int) -> list[Fixture]:
        """Its games have two seats, and last as long as seeded games of the kata do."""
        seats, dice = [Seat(self.servers[0].port, "")] * 2, Random(0)
        return [Fixture(secrets.token_hex(6), seats, _kata_length(dice)) for _ in range(count)]


def _kata_length(dice: Random) -> int:
    state, moves = CLASSIC.start, 0
    while not state.winner:
        state, _ = CLASSIC.advance(state, (dice.randint(1, 6), dice.randint(1, 6)))
        moves += 1
    return moves


@contextmanager
def _running(program: tuple[str, ...], **settings: str) -> Iterator[Any]:
    with TemporaryDirectory() as folder:
        server = Server(folder, program=program, **settings).start()
        try:
            yield server
        finally:
            server.stop()


@contextmanager
def serve(**settings: str) -> Iterator[Target]:
    with _running(MANAGE, **settings) as server:
        yield Target([server])


@contextmanager
def relay() -> Iterator[Target]:
    with _running((sys.executable, "-m", "benchmarks.relay")) as server:
        yield Relay([server])


@contextmanager
def cluster() -> Iterator[Target]:
    with PostgreSQL(settings=()) as postgresql, Redis() as redis, ExitStack() as stack:
        settings = {
            "DATABASE_URL": postgresql.url(),
            "REDIS_URL": redis.url,
            "SNAKES_SECRET_KEY": secrets.token_urlsafe(48),
        }
        yield Target([stack.enter_context(_running(MANAGE, **settings)) for _ in range(2)])
