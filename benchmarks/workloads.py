"""What is measured. Each workload runs the same way against any target."""

import asyncio
import random
import statistics
import time
from collections.abc import Iterator
from typing import Final

from benchmarks.players import Table, seated
from benchmarks.targets import Target

MOVES_PER_GAME: Final = 30  # Most games last longer, and the relay's never end.
PLAYING_AT_ONCE: Final = 50
ROLL_SECONDS: Final = 4
ROLLS: Final = 5
CROWD: Final = 1000  # Games, with two sockets each.


async def _play(table: Table) -> list[float]:
    return [await table.roll() for _ in range(MOVES_PER_GAME) if table.turn]


async def one_game(target: Target) -> float:
    """The median milliseconds from a roll until both sockets have it."""
    waits = []
    for game in target.games(20):
        async with seated([game]) as (table,):
            waits += await _play(table)
    return statistics.median(waits) * 1000


async def cpu_per_move(target: Target, open_games: int = PLAYING_AT_ONCE) -> float:
    """The server's CPU milliseconds per move, with 50 of the open games at full speed."""

    async def play_through(waiting: Iterator[Table]) -> int:
        return sum([len(await _play(table)) for table in waiting])

    games = target.games(max(open_games, 300))
    seconds = moves = 0.0
    for first in range(0, len(games), open_games):
        async with seated(games[first : first + open_games]) as tables:
            waiting = iter(tables[:300])
            before = target.cpu_seconds()
            players = (play_through(waiting) for _ in range(PLAYING_AT_ONCE))
            moves += sum(await asyncio.gather(*players))
            seconds += target.cpu_seconds() - before
    return seconds / moves * 1000


async def steady_p99(target: Target, games: int = CROWD) -> float:
    """The 99th percentile in milliseconds, with every game rolling every four seconds."""
    async with seated(target.games(games)) as tables:
        return await p99_of(tables)


async def p99_of(tables: list[Table]) -> float:
    waits = []
    phases = random.Random(1)

    async def roll_steadily(table: Table, start: float) -> None:
        for count in range(ROLLS):
            await asyncio.sleep(start + count * ROLL_SECONDS - time.monotonic())
            waits.append(await table.roll())

    now = time.monotonic() + 1
    await asyncio.gather(
        *(roll_steadily(one, now + phases.random() * ROLL_SECONDS) for one in tables)
    )
    return statistics.quantiles(waits, n=100)[98] * 1000


async def reconnection(target: Target) -> float:
    """The seconds until 2,000 sockets that connect at once each have their ten moves."""
    games = target.games(CROWD, moves=10)
    start = time.perf_counter()
    async with seated(games, at_once=CROWD):
        return time.perf_counter() - start


async def memory(target: Target) -> list[float]:
    """KB per open socket, then the growth in MB over each 10,000 sockets that come and go."""
    games = target.games(CROWD * 11, moves=10)
    async with seated(target.games(20)) as tables:  # Start-up costs are no socket's.
        await asyncio.gather(*map(_play, tables))
    sizes = [target.memory()]
    for first in range(0, len(games), CROWD):
        async with seated(games[first : first + CROWD]):
            sizes.append(target.memory())
        await asyncio.sleep(2)  # Daphne forgets closed sockets once a second.
    return [
        (sizes[1] - sizes[0]) / (2 * CROWD) / 1000,
        (sizes[6] - sizes[1]) / 1e6,
        (sizes[11] - sizes[6]) / 1e6,
    ]
