"""Ten classes of 30: how soon they play after Start, and what their walls cost."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, contextmanager
from datetime import UTC, datetime
from functools import partial
from typing import Any, Final

from websockets.asyncio.client import ClientConnection, connect

from benchmarks import targets, workloads
from benchmarks.measuring import Effort, compare, interleave, measure, row
from benchmarks.players import ping, seated
from benchmarks.targets import Fixture, Seat, Target
from tests.support.classes import scripted_class

CLASSES: Final = 10
PUPILS: Final = 30


def classes(effort: Effort) -> None:
    pupils = 2 * effort.of(PUPILS // 2)
    delays: list[float] = []
    with targets.serve() as ours, _school(ours, pupils) as school:
        seconds = _start_together(school)
        row(
            f"{CLASSES} classes of {pupils}: from Start until the last pupil plays",
            f"{seconds:.1f} s",
        )
        watched = partial(_cpu_per_move, ours, school, walls=school, delays=delays)
        unwatched = partial(_cpu_per_move, ours, school, walls=[], delays=[])
        with_walls, without = interleave(effort.rounds, watched, unwatched)
    row("The same classes: the longest from a move until its wall has it", f"{max(delays):.2f} s")
    compare("The same classes: CPU per move with walls, beside none", "ms", with_walls, without)


@contextmanager
def _school(target: Target, pupils: int) -> Iterator[list[Any]]:
    """Classes in which every pupil has a device, and has joined."""
    with ExitStack() as stack:
        url = target.servers[0].url
        school = [
            stack.enter_context(scripted_class(url, questions="times")) for _ in range(CLASSES)
        ]
        yield [one.fill(pupils) for one in school]


def _start_together(school: list[Any]) -> float:
    """The seconds until every device has heard of its game, loaded its page and connected."""
    devices = [device for one in school for device in one.devices]

    def go_to_game(device: Any, feed: Any) -> None:
        game = feed.until(lambda feed: feed.state and feed.state["game"])["game"]
        feed.wire.close()
        device.get(f"/g/{game}/").raise_for_status()
        device.socket = device.open(game)

    feeds = [device.feed() for device in devices]
    walls = [one.teacher.wall() for one in school]
    with ThreadPoolExecutor(len(devices) + len(school)) as pool:
        arrivals = pool.map(go_to_game, devices, feeds)
        began = time.monotonic()
        list(pool.map(lambda one: one.teacher.does("start"), school))
        list(arrivals)
        seconds = time.monotonic() - began
    for socket in (*walls, *(device.socket for device in devices)):
        socket.wire.close()
    return seconds


def _cpu_per_move(
    target: Target, school: list[Any], walls: list[Any], delays: list[float]
) -> float:
    """Milliseconds, at a classroom's pace. At full speed a wall would skip most moves."""
    games = [game for one in school for game in _deal(target, one)]

    async def play(target: Target) -> float:
        async with seated(games) as crowd, AsyncExitStack() as stack:
            for one in walls:
                await stack.enter_async_context(_wall(one.teacher, delays))
            before = target.cpu_seconds()
            await workloads.p99_of(crowd)
            return (target.cpu_seconds() - before) / (len(games) * workloads.ROLLS) * 1000

    return measure(play, target)


def _deal(target: Target, scripted: Any) -> list[Fixture]:
    """Begin a new round, and return its games."""
    scripted.teacher.does("start")
    places = {
        device.names[0]: Seat(target.servers[0].port, device.cookie_header["Cookie"])
        for device in scripted.devices
    }
    games = []
    for code in {pupil["game"] for pupil in scripted.teacher.report()["pupils"]}:
        players = scripted.teacher.record(code)["players"]
        games.append(Fixture(code, [places[player["name"]] for player in players]))
    return games


@asynccontextmanager
async def _wall(teacher: Any, delays: list[float]) -> AsyncIterator[None]:
    """Keep a wall open, and add to `delays` the age of each move as it arrives."""
    address = f"{teacher.url.replace('http', 'ws', 1)}/ws/c/{teacher.code}/"
    options = {"origin": teacher.url, "additional_headers": teacher.cookie_header, "proxy": None}
    async with connect(address, compression=None, ping_interval=None, **options) as socket:
        tables = json.loads(await socket.recv())["tables"]
        moved_at = {table["id"]: table["since"] for table in tables}
        async with asyncio.TaskGroup() as group:
            tasks = [
                group.create_task(job) for job in (ping(socket), _time(socket, moved_at, delays))
            ]
            yield
            for task in tasks:
                task.cancel()


async def _time(socket: ClientConnection, moved_at: dict[int, str], delays: list[float]) -> None:
    async for text in socket:
        for table in json.loads(text).get("tables", []):
            if table["since"] != moved_at[table["id"]]:
                moved_at[table["id"]] = table["since"]
                age = datetime.now(UTC) - datetime.fromisoformat(table["since"])
                delays.append(age.total_seconds())
