"""What pages cost, and how long a school waits when everybody starts a game at once."""

import re
import statistics
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http import HTTPStatus
from typing import Any, Final

from benchmarks import targets, workloads
from benchmarks.measuring import Effort, interleave, measure, row
from benchmarks.targets import Target
from tests.support.visitor import Visitor, code_in

BELL_SECONDS: Final = 10


def start_a_game(host: Any, guest: Any) -> bool:
    """Make a pair's six requests. Return False if the server refused the new game."""
    host.get("/").raise_for_status()
    created = host.post("/games/", name="Ana")
    if created.status_code == HTTPStatus.TOO_MANY_REQUESTS:
        return False
    page = f"/g/{code_in(created)}/"
    for visitor in (host, guest):
        visitor.get(page).raise_for_status()
    code_in(guest.post(f"{page}join/", name="Ben"))
    guest.get(page).raise_for_status()
    return True


def cpu_of(target: Target, work: Callable[[], object], times: int) -> float:
    """The server's CPU milliseconds for one piece of work, once its caches are warm."""
    work()
    before = target.cpu_seconds()
    for _ in range(times):
        work()
    return (target.cpu_seconds() - before) / times * 1000


def cpu_of_a_pair(target: Target, pairs: int) -> float:
    def new_pair() -> None:
        url = target.servers[0].url
        with closing(Visitor(url)) as host, closing(Visitor(url)) as guest:
            start_a_game(host, guest)

    return cpu_of(target, new_pair, pairs)


def cpu_of_each_page(target: Target, times: int) -> dict[str, float]:
    url = target.servers[0].url
    with closing(Visitor(url)) as reader, closing(Visitor(url)) as host:
        lobby = f"/g/{host.create()}/"
        markup = host.get(lobby).text
        catalog, script = (
            re.findall(pattern, markup)[0] for pattern in (r'/catalog[^"]+', r'/static/[^"]+\.js')
        )
        requests = {
            "the home page": lambda: reader.get("/"),
            "a lobby": lambda: host.get(lobby),
            "a new game": host.create,
            "`catalog.js`": lambda: reader.get(catalog),
            "a static file": lambda: reader.get(script),
        }
        return {name: cpu_of(target, request, times) for name, request in requests.items()}


def arrivals(target: Target, pairs: int) -> tuple[int, float]:
    """Pairs arrive evenly over ten seconds. Return how many were refused, and the median wait."""
    url = target.servers[0].url
    visitors = [(Visitor(url), Visitor(url)) for _ in range(pairs)]
    began = time.monotonic() + 1

    def arrive(number: int) -> float | None:
        arrival = began + number * BELL_SECONDS / pairs
        time.sleep(max(0, arrival - time.monotonic()))
        host, guest = visitors[number]
        with closing(host), closing(guest):
            return time.monotonic() - arrival if start_a_game(host, guest) else None

    with ThreadPoolExecutor(pairs) as pool:
        waits = list(pool.map(arrive, range(pairs)))
    return Counter(waits)[None], statistics.median(filter(None, waits))


def pages(effort: Effort) -> None:
    moves = partial(workloads.cpu_per_move, played=effort.of(300))
    with targets.serve() as ours, targets.relay() as relay:
        for name, milliseconds in cpu_of_each_page(ours, effort.of(200)).items():
            row(f"CPU of {name}", f"{milliseconds:.1f} ms")
        runs = partial(cpu_of_a_pair, ours, effort.of(100)), partial(measure, moves, relay)
        pair, move = interleave(effort.rounds, *runs)
    work = "CPU of a pair's six requests, beside one of the relay's moves"
    row(work, f"{pair:.1f} ms", f"{move:.2f} ms", f"{pair / move:.0f}x")


def bell(effort: Effort) -> None:
    pairs = effort.of(300)
    with targets.serve(SNAKES_GAMES_PER_MINUTE="") as ours:  # An empty setting is the default.
        cpu_of_a_pair(ours, 1)  # This warms the server's caches.
        refused, wait = arrivals(ours, pairs)
    work = f"{pairs} pairs start games from one address in {BELL_SECONDS} s: median wait"
    row(work, f"{wait:.2f} s, {refused} refused")
