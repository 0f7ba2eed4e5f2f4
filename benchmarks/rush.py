"""A school's busiest moments, and what they do to a game that has no part in them."""

import multiprocessing
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http import HTTPStatus
from multiprocessing.connection import Connection
from statistics import median
from typing import Any, Final

from benchmarks import targets
from benchmarks.measuring import WORKLOAD_SECONDS, Effort, row
from tests.support.classes import scripted_class
from tests.support.server import run
from tests.support.visitor import Visitor

JOINING_CLASSES, JOINING_PUPILS = 10, 60
STARTING_CLASSES, STARTING_PUPILS, STARTS_AT_ONCE = 15, 120, 5
SHARERS: Final = 2
LOOP_SECONDS: Final = 10
SECONDS_BETWEEN_MOVES: Final = 0.1


def joins(effort: Effort) -> None:
    names = [f"Pupil {n}" for n in range(effort.of(JOINING_PUPILS))]
    with targets.serve(SNAKES_GAMES_PER_MINUTE="") as ours, ExitStack() as stack:
        url, pupils = ours.servers[0].url, list[tuple[Any, int]]()
        for _ in range(JOINING_CLASSES):
            one = stack.enter_context(scripted_class(url, questions="times"))
            pupils += [(one.device(name), pk) for name, pk in one.teacher.paste(names).items()]
            one.teacher.wall()
        with _another_game(url), ThreadPoolExecutor(len(pupils)) as pool:
            began, cpu = time.monotonic(), ours.cpu_seconds()
            refused = sum(not is_in for is_in in pool.map(_join, *zip(*pupils, strict=True)))
            seconds, cpu = time.monotonic() - began, ours.cpu_seconds() - cpu
            row(
                f"{len(pupils)} pupils of {JOINING_CLASSES} classes join at once: the last is in",
                f"{seconds:.1f} s, {refused} refused, {cpu / len(pupils) * 1000:.0f} ms CPU each",
            )


def _join(device: Any, pupil: int) -> bool:
    """Return whether the list, the tap and the waiting page were all served."""
    device.http.timeout, page = WORKLOAD_SECONDS, f"/c/{device.code}/"
    responses = device.get(page), device.post(f"{page}join/", pupil=pupil), device.get(page)
    if any(response.is_error for response in responses):
        return False
    device.feed().next("update")
    return True


def starts(effort: Effort) -> None:
    pupils = effort.of(STARTING_PUPILS)
    with targets.serve(SNAKES_GAMES_PER_MINUTE="") as ours, ExitStack() as stack:
        (server,), school = ours.servers, []
        for _ in range(STARTING_CLASSES):
            one = stack.enter_context(scripted_class(server.url, questions="times"))
            school.append(one.fill(pupils, per_device=SHARERS))
        with _another_game(server.url), ThreadPoolExecutor(STARTS_AT_ONCE) as pool:
            began = time.monotonic()
            refused = sum(status != HTTPStatus.FOUND for status in pool.map(_start, school))
            work = f"{len(school)} Starts of {pupils} pupils, {STARTS_AT_ONCE} at a time"
            row(work, f"{time.monotonic() - began:.1f} s, {refused} refused")
        with _another_game(server.url):
            statuses, end = Counter[int](), time.monotonic() + LOOP_SECONDS
            while time.monotonic() < end:
                statuses[_start(school[0])] += 1
            dealt = statuses.pop(HTTPStatus.FOUND, 0)
            work = f"New round in a loop for {LOOP_SECONDS} s"
            row(work, f"{dealt} dealt, {statuses.total()} refused")
        small = stack.enter_context(scripted_class(server.url, questions="times")).fill(2).start()
        command = sys.executable, "-m", "benchmarks.count_deal", school[-1].code, small.code
        counted = run(*command, **server.settings)
        counted.check_returncode()
        row(f"Queries to deal {pupils} pupils, beside 2", *counted.stdout.split())


def _start(scripted: Any) -> int:
    scripted.teacher.http.timeout = WORKLOAD_SECONDS
    return int(scripted.teacher.post(f"/c/{scripted.code}/start/").status_code)


@contextmanager
def _another_game(url: str) -> Iterator[None]:
    """Print a row about its moves. It has a process, so the crowd's threads do not delay it."""
    processes = multiprocessing.get_context("spawn")
    ours, theirs = processes.Pipe()
    player = processes.Process(target=_keep_rolling, args=(url, theirs), daemon=True)
    with theirs:
        player.start()
    ours.recv()
    yield
    ours.send("stop")
    waits, refused = ours.recv()
    player.join()
    row(
        "Meanwhile: another game's median move, and its slowest",
        f"{median(waits) * 1000:.0f} ms, {max(waits) * 1000:.0f} ms, {refused} refused",
    )


def _keep_rolling(url: str, parent: Connection) -> None:
    waits, refused = list[float](), 0
    with closing(Visitor(url)) as player:
        socket = player.open(player.create(mode="local"))
        socket.roll()  # This warms the server's caches.
        parent.send("ready")
        while not (waits and parent.poll(SECONDS_BETWEEN_MOVES)):
            if socket.state["winner"]:
                socket.wire.close()
                socket = player.open(player.create(mode="local"))
            began = time.monotonic()
            refused += isinstance(socket.roll(), str)
            waits.append(time.monotonic() - began)
    parent.send((waits, refused))
