"""What is measured. Each workload runs the same way against any target."""

import asyncio
import gc
import random
import statistics
import sys
import time
from collections.abc import Iterator
from subprocess import PIPE, CalledProcessError, Popen
from typing import Final

from benchmarks.players import Players, seated
from benchmarks.targets import Target

PLAYING_AT_ONCE: Final = 50
ROLL_SECONDS: Final = 4
ROLLS: Final = 5
CROWD: Final = 1000  # Games, with two sockets each.
WAVES: Final = 25
NEW_BOARDS: Final = 5  # One game in so many of a wave has a board of its own.
QUICK_SIDE: Final = 6  # Solving 5,000 of the largest boards would take ten minutes.


async def _play(players: Players) -> list[float]:
    """Play a game to its end, and return the seconds that each move took."""
    waits = []
    while players.turn:
        waits.append(await players.roll())
    return waits


async def one_game(target: Target, games: int = 20) -> float:
    """The median milliseconds from a roll until both sockets have it."""
    waits = []
    for game in target.games(games):
        async with seated([game]) as (players,):
            waits += await _play(players)
    return statistics.median(waits) * 1000


async def cpu_per_move(
    target: Target, played: int = 300, open_games: int = PLAYING_AT_ONCE, **options: int
) -> float:
    """The server's CPU milliseconds per move, with 50 of the open games at full speed."""

    async def play_through(waiting: Iterator[Players]) -> int:
        return sum([len(await _play(players)) for players in waiting])

    games = target.games(max(open_games, played), **options)
    seconds = moves = 0.0
    for first in range(0, len(games), open_games):
        async with seated(games[first : first + open_games]) as crowd:
            waiting = iter(crowd[:played])
            before = target.cpu_seconds()
            playing = (play_through(waiting) for _ in range(PLAYING_AT_ONCE))
            moves += sum(await asyncio.gather(*playing))
            seconds += target.cpu_seconds() - before
    return seconds / moves * 1000


async def steady_p99(target: Target, games: int = CROWD) -> float:
    """The 99th percentile in milliseconds, with every game rolling every four seconds."""
    async with seated(target.games(games)) as crowd:
        return await p99_of(crowd)


async def p99_of(crowd: list[Players]) -> float:
    waits = []
    phases = random.Random(1)

    async def roll_steadily(players: Players, start: float) -> None:
        for count in range(ROLLS):
            await asyncio.sleep(start + count * ROLL_SECONDS - time.monotonic())
            waits.append(await players.roll())

    now = time.monotonic() + 1
    await asyncio.gather(
        *(roll_steadily(one, now + phases.random() * ROLL_SECONDS) for one in crowd)
    )
    return statistics.quantiles(waits, n=100)[98] * 1000


async def p99_under_drawing(target: Target, games: int) -> tuple[float, int]:
    """`steady_p99` while others draw without pause, and how many boards they had solved."""
    command = [sys.executable, "-m", "benchmarks.boards", target.servers[0].url]
    async with seated(target.games(games)) as crowd:
        with Popen(command, stdin=PIPE, stdout=PIPE) as drawers:  # noqa: ASYNC220
            assert drawers.stdout
            await asyncio.to_thread(drawers.stdout.readline)
            p99 = await p99_of(crowd)
            solved, _ = await asyncio.to_thread(drawers.communicate)
    if drawers.returncode or not int(solved):
        raise CalledProcessError(drawers.returncode, command, solved)
    return p99, int(solved)


async def reconnection(target: Target, games: int = CROWD) -> float:
    """The seconds until sockets that all connect at once each have their ten moves."""
    fixtures = target.games(games, moves=10)
    start = time.perf_counter()
    async with seated(fixtures, at_once=games):
        return time.perf_counter() - start


async def memory(target: Target, games: int = CROWD) -> list[int]:
    """Bytes: at rest, with `games` default games open, then with each wave of as many open."""
    drawn = games // NEW_BOARDS
    usual = target.games(games + (games - drawn) * WAVES, moves=10)
    unusual = target.games(drawn * WAVES, moves=10, boards=drawn * WAVES, side=QUICK_SIDE)
    waves = [usual[games + wave :: WAVES] + unusual[wave::WAVES] for wave in range(WAVES)]
    async with seated(target.games(20)) as crowd:  # Start-up costs are no socket's.
        await asyncio.gather(*map(_play, crowd))
    sizes = [target.memory()]
    for wave in [usual[:games], *waves]:
        async with seated(wave):
            sizes.append(target.memory())
        gc.collect()  # The client's own closed sockets.
        await asyncio.sleep(1)  # Daphne forgets closed sockets once a second.
    return sizes
