"""Runs the benchmarks and prints a Markdown table. `make bench ARGS=--help` lists its parts."""

import argparse
import asyncio
import gc
import resource
from collections.abc import Callable, Coroutine
from functools import partial
from statistics import median
from typing import Any, Final, TypeVar

import pytest

from benchmarks import admin, targets, workloads
from benchmarks.targets import Target

Result = TypeVar("Result")
Workload = Callable[[Target], Coroutine[Any, Any, Result]]

WORKLOAD_SECONDS: Final = 240
WHOLE_GAME: Final = 1000  # More moves than any of the seeded games has.
MOST_GAMES: Final = 8000
ALLOCATOR_NOISE_MB: Final = 2


def measure(workload: Workload[Result], target: Target) -> Result:
    gc.collect()
    gc.disable()  # Or the client's pauses would count as the server's.
    try:
        return asyncio.run(asyncio.wait_for(workload(target), WORKLOAD_SECONDS))
    finally:
        gc.enable()


def interleave(rounds: int, *runs: Callable[[], float]) -> list[float]:
    results = [[run() for run in runs] for _ in range(rounds)]
    return [median(column) for column in zip(*results, strict=True)]


def row(work: str, figure: str, beside: str = "", ratio: str = "", goal: str = "") -> None:
    print(f"| {work} | {figure} | {beside} | {ratio} | {goal} |", flush=True)


def compare(work: str, unit: str, ours: float, beside: float, limit: float) -> None:
    ratio = ours / beside
    goal = f"{limit:g}x: {'met' if ratio <= limit else 'missed'}"
    row(work, f"{ours:.2f} {unit}", f"{beside:.2f} {unit}", f"{ratio:.1f}x", goal)


def against_relay(work: str, unit: str, limit: int, workload: Workload[float], rounds: int) -> None:
    with targets.serve() as ours, targets.relay() as floor:
        runs = [partial(measure, workload, target) for target in (ours, floor)]
        figure, beside = interleave(rounds, *runs)
    compare(work, unit, figure, beside, limit)


def memory(rounds: int) -> None:
    with targets.serve() as ours, targets.relay() as floor:
        (socket, *growth), (floor_socket, *floor_growth) = (
            measure(workloads.memory, target) for target in (ours, floor)
        )
    goal = f"45 KB: {'met' if socket <= 45 else 'missed'}"
    row("Memory per open socket", f"{socket:.1f} KB", f"{floor_socket:.1f} KB", goal=goal)
    for which, figure, beside in zip(("first", "next"), growth, floor_growth, strict=True):
        work = f"Growth as the {which} 10,000 sockets come and go"
        goal = f"none: {'met' if figure <= ALLOCATOR_NOISE_MB else 'missed'}"
        row(work, f"{figure:+.1f} MB", f"{beside:+.1f} MB", goal=goal)


def open_games(rounds: int) -> None:
    with targets.serve() as ours:
        runs = [partial(workloads.cpu_per_move, open_games=count) for count in (1000, 100)]
        many, few = interleave(rounds, *(partial(measure, run, ours) for run in runs))
    compare("CPU per move: 1,000 open games, beside 100", "ms", many, few, 1.5)


def stored_games(rounds: int) -> None:
    with targets.serve() as large, targets.serve() as small:
        large.games(100_000, WHOLE_GAME)
        small.games(10_000, WHOLE_GAME)
        runs = [partial(measure, workloads.cpu_per_move, target) for target in (large, small)]
        many, few = interleave(rounds, *runs)
        compare("CPU per move: 100,000 stored games, beside 10,000", "ms", many, few, 1.5)
        host = admin.log_in(large)
        for page, path in admin.PAGES.items():
            took = admin.page_time(host, path)
            goal = f"1 s: {'met' if took < 1000 else 'missed'}"
            row(f"Admin, 100,000 games: {page}", f"{took:.0f} ms", goal=goal)
        p99 = measure(partial(admin.p99_under_pages, host=host), large)
        row("200 games under slow admin pages and a flood of new games: p99", f"{p99:.0f} ms")


def capacity(rounds: int) -> None:
    held = "none"
    for games in range(1000, MOST_GAMES + 1, 250):
        with targets.serve() as ours:
            p99 = measure(partial(workloads.steady_p99, games=games), ours)
        if p99 >= 100:
            break
        held = f"{games:,} ({p99:.0f} ms)"
    row("Most games with p99 under 100 ms, in steps of 250", held)


def two_processes(rounds: int) -> None:
    with targets.cluster() as ours:
        runs = (workloads.one_game, workloads.cpu_per_move, workloads.steady_p99)
        figures = interleave(rounds, *(partial(measure, run, ours) for run in runs))
    names = ("one game, median", "CPU per move", "1,000 games, p99")
    for name, figure in zip(names, figures, strict=True):
        row(f"Two processes, PostgreSQL and Redis: {name}", f"{figure:.2f} ms")


PARTS: Final[dict[str, Callable[[int], None]]] = {
    "latency": partial(against_relay, "One game: median", "ms", 5, workloads.one_game),
    "cpu": partial(against_relay, "50 games: CPU per move", "ms", 7, workloads.cpu_per_move),
    "steady": partial(against_relay, "1,000 games: p99", "ms", 8, workloads.steady_p99),
    "reconnect": partial(against_relay, "2,000 sockets reconnect", "s", 4, workloads.reconnection),
    "memory": memory,
    "open": open_games,
    "stored": stored_games,
    "capacity": capacity,
    "cluster": two_processes,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--rounds", type=int, default=3, help="runs behind each median")
    options = parser.parse_args()
    _, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(ceiling, 2 * MOST_GAMES + 1000), ceiling))
    row("Work", "This server", "Beside", "Ratio", "Target")
    row(*["---"] * 5)
    for part in options.only:
        try:
            PARTS[part](options.rounds)
        except pytest.skip.Exception as missing:  # As the tests' servers report a missing program.
            row(part, f"Skipped. {missing}")


if __name__ == "__main__":
    main()
