"""Whether one slow thing holds up everybody else."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http import HTTPStatus
from itertools import islice
from statistics import median
from typing import Any, Final

import psutil
from websockets.asyncio.client import connect
from websockets.typing import Origin

from benchmarks import targets
from benchmarks.boards import LARGEST_SIDE, random_boards
from benchmarks.measuring import Effort, measure, row
from benchmarks.players import seated
from benchmarks.targets import Fixture, Target
from game.core.board import Board
from tests.support.visitor import Visitor

SOCKETS: Final = 20
DRAWERS: Final = 40


def catching_up(effort: Effort) -> None:
    with targets.serve() as ours:
        for moves in (200, 2000):
            run = partial(_longest_wait_beside_a_catch_up, moves=moves)
            wait = median(measure(run, ours) for _ in range(effort.rounds))
            work = f"{SOCKETS} sockets catch up with {moves:,} moves: another game's longest wait"
            row(work, f"{wait:.0f} ms")


async def _longest_wait_beside_a_catch_up(target: Target, moves: int) -> float:
    (long_game,) = target.games(1, moves, endless=True)
    async with seated(target.games(100)) as crowd:
        waits = [await crowd[0].roll()]
        watchers = asyncio.gather(*(_catch_up(long_game) for _ in range(SOCKETS)))
        while not watchers.done():
            waits.append(await next(one for one in crowd if one.turn).roll())
        await watchers
    return max(waits) * 1000


async def _catch_up(game: Fixture) -> None:
    host = f"127.0.0.1:{game.seats[0].port}"
    address, origin = f"ws://{host}/ws/g/{game.code}/", Origin(f"http://{host}")
    async with connect(address, origin=origin, compression=None, proxy=None) as socket:
        await socket.recv(decode=False)


def previews(effort: Effort) -> None:
    with targets.serve() as ours, closing(Visitor(ours.servers[0].url)) as chooser:
        stock = partial(_seconds_for, chooser, "/new/length/?board=classic")
        calm = median(stock() for _ in range(20))
        people = [Visitor(chooser.url) for _ in range(DRAWERS)]
        with ThreadPoolExecutor(DRAWERS) as pool:
            boards = islice(random_boards(LARGEST_SIDE), DRAWERS)
            drawings = [pool.submit(_preview, *both) for both in zip(people, boards, strict=True)]
            busy = []
            while not all(drawing.done() for drawing in drawings):
                busy.append(stock())
                time.sleep(0.1)
    answers = [drawing.result() for drawing in drawings]
    work = f"{DRAWERS} people preview boards at once"
    row(f"{work}: the slowest answer, a 429 included", f"{max(map(max, answers)):.2f} s")
    row(f"{work}: median until theirs is shown", f"{median(map(sum, answers)):.1f} s")
    figures = (f"{seconds * 1000:.0f} ms" for seconds in (median(busy), calm))
    row(f"{work}: a stock board's length, beside none", *figures)


def _preview(person: Any, board: Board) -> list[float]:
    """Ask until it is answered, as the editor does. Return how long each request and pause took."""
    jumps = ",".join(f"{start}-{end}" for start, end in board.pairs)
    seconds: list[float] = []
    with closing(person):
        person.get("/boards/")
        while True:
            response = person.get(f"/boards/preview/?side={board.side}&jumps={jumps}")
            seconds.append(response.elapsed.total_seconds())
            if response.status_code != HTTPStatus.TOO_MANY_REQUESTS:
                response.raise_for_status()
                return seconds
            seconds.append(float(response.headers["Retry-After"]))
            time.sleep(seconds[-1])


def _seconds_for(visitor: Any, path: str) -> float:
    return float(visitor.get(path).raise_for_status().elapsed.total_seconds())


def frozen_solver(effort: Effort) -> None:
    with targets.serve() as ours, closing(Visitor(ours.servers[0].url)) as visitor:
        visitor.get("/")
        (child,) = psutil.Process(ours.servers[0].process.pid).children()
        child.suspend()
        began = time.perf_counter()
        with ThreadPoolExecutor(6) as pool:
            list(pool.map(lambda _: visitor.post("/games/", board="surprise"), range(6)))
        row(
            "The solver's child is frozen: six pages that need it",
            f"{time.perf_counter() - began:.1f} s",
        )
