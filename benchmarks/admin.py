"""The admin panel over many stored games, alone and while games are being played."""

import asyncio
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import Any, Final

from benchmarks.players import seated
from benchmarks.targets import Target
from benchmarks.workloads import p99_of
from tests.support.visitor import Visitor

PAGES: Final = {
    "the overview": "/admin/",
    "the list": "/admin/game/game/",
    "the list by last activity": "/admin/game/game/?o=-8",
    "a search by name": "/admin/game/game/?q=name+777",
    "a search by words that every game has": "/admin/game/game/?q=name+1+2",
    "a search by the start of a code": "/admin/game/game/?q=cdfh",
    "a game": "/admin/game/game/5000/change/",
}


def log_in(target: Target) -> Any:
    (server,) = target.servers
    account = ["--noinput", "--username", "host", "--email", ""]
    server.manage("createsuperuser", *account, DJANGO_SUPERUSER_PASSWORD="benchmark")
    host = Visitor(server.url)
    host.post("/admin/login/", username="host", password="benchmark")
    return host


def page_time(host: Any, path: str) -> float:
    """The median of five loads, in milliseconds."""
    loads = [host.get(path).raise_for_status().elapsed.total_seconds() for _ in range(5)]
    return float(statistics.median(loads)) * 1000


async def p99_under_pages(target: Target, host: Any) -> float:
    """200 steady games, while two clients load the slowest page and eight create games."""
    done = Event()
    deadline = time.monotonic() + 60

    def repeat(request: Callable[[], object]) -> None:
        while not done.is_set() and time.monotonic() < deadline:
            request()

    slow_page = [lambda: host.get(PAGES["the list by last activity"]).raise_for_status()] * 2
    new_games = [Visitor(host.url).create for _ in range(8)]
    async with seated(target.games(200)) as crowd:
        with ThreadPoolExecutor(10) as pool:
            noise = pool.map(repeat, slow_page + new_games)
            try:
                return await p99_of(crowd)
            finally:
                done.set()
                await asyncio.to_thread(list, noise)
