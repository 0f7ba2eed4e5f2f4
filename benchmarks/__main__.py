"""Runs the benchmarks and prints a Markdown table. `make bench ARGS=--help` lists its parts."""

import argparse
import resource
import sys
import time
from bisect import bisect_left
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from statistics import median
from typing import Final

import pytest
from websockets.exceptions import ConnectionClosed

from benchmarks import (
    admin,
    classes,
    feel,
    kinds,
    machine,
    queues,
    rush,
    school,
    targets,
    workloads,
    year,
)
from benchmarks.measuring import Effort, Workload, against_relay, compare, interleave, measure, row
from benchmarks.players import OverloadedError
from benchmarks.targets import Target
from tests.support.chromium import chromium

WHOLE_GAME: Final = 1000  # More moves than any of the seeded games has.
CAPACITY_STEPS: Final = (500, 1000, 1500, 1750, 2000, 2250, 2500, 3000, 3500, 4000, 5000)
SETTLING_WAVES: Final = 15


def latency(effort: Effort) -> None:
    run = partial(workloads.one_game, games=effort.of(20))
    against_relay("One game: median", "ms", run, effort.rounds)


def cpu(effort: Effort) -> None:
    run = partial(workloads.cpu_per_move, played=effort.of(300))
    against_relay("50 whole games at once: CPU per move", "ms", run, effort.rounds)


def six_seats(effort: Effort) -> None:
    default = partial(workloads.cpu_per_move, played=effort.of(100))
    runs = partial(default, seats=6, boards=1), default
    with targets.serve() as ours:
        six, two = interleave(effort.rounds, *(partial(measure, run, ours) for run in runs))
    work = "Six seats on a drawn board: CPU per move and socket, beside the default game"
    compare(work, "ms", six / 6, two / 2)


def player(effort: Effort) -> None:
    with targets.serve() as ours, chromium() as browser:
        (server,) = ours.servers
        games = [feel.first_game(browser, server) for _ in range(effort.rounds)]
        dice, seconds, requests, size = map(median, zip(*games, strict=True))
        row("Slow phone: from Roll until the dice move", f"{dice:.0f} ms")
        row("Slow phone: an invitation loads", f"{seconds:.2f} s, {requests:.0f} requests")
        row("Slow phone: download up to the first roll", f"{size:.1f} KB")
        share = feel.frames_on_time(browser, server)
        row("Slow phone: frames on time with six tokens", f"{share:.1f}%")


def drawing(effort: Effort) -> None:
    games = effort.of(200)
    with targets.serve() as ours:
        calm = measure(partial(workloads.steady_p99, games=games), ours)
        p99, solved = measure(partial(workloads.p99_under_drawing, games=games), ours)
    compare(f"{games} games while others draw {solved} boards: p99, beside none", "ms", p99, calm)


def steady(effort: Effort) -> None:
    games = effort.of(workloads.CROWD)
    against_relay(f"{games:,} games: p99", "ms", partial(workloads.steady_p99, games=games), 1)


def reconnect(effort: Effort) -> None:
    games = effort.of(workloads.CROWD)
    run = partial(workloads.reconnection, games=games)
    against_relay(f"{2 * games:,} sockets reconnect", "s", run, effort.rounds)


def most_games(start: Callable[[], AbstractContextManager[Target]], steps: list[int]) -> int:
    """The largest step that a fresh server holds, found by halving."""

    def is_too_many(games: int) -> bool:
        with start() as target:
            try:
                p99 = measure(partial(workloads.steady_p99, games=games), target)
            except (ConnectionClosed, OverloadedError, TimeoutError):
                p99 = float("inf")
        print(f"{start.__name__}, {games:,} games: p99 {p99:.0f} ms", file=sys.stderr)
        return p99 >= 100

    return [0, *steps][bisect_left(steps, True, key=is_too_many)]


def capacity(effort: Effort) -> None:
    steps = [effort.of(step) for step in CAPACITY_STEPS]
    ours, floor = (most_games(start, steps) for start in (targets.serve, targets.relay))
    figure, beside = (f"{n:,}{' or more' if n == steps[-1] else ''}" for n in (ours, floor))
    row("Most games with p99 under 100 ms", figure, beside)


def memory(effort: Effort) -> None:
    games = effort.of(workloads.CROWD)

    def figures(start: Callable[[], AbstractContextManager[Target]]) -> list[float]:
        with start() as target:
            rest, first, *waves = measure(partial(workloads.memory, games=games), target)
        settled, peak = max(first, *waves[:SETTLING_WAVES]), max(waves[SETTLING_WAVES:])
        return [(first - rest) / (2 * games) / 1e3, (settled - first) / 1e6, (peak - settled) / 1e6]

    def growth(which: str, waves: int, ours: float, floor: float) -> None:
        load = f"{2 * games * waves:,} sockets and {games // workloads.NEW_BOARDS * waves:,} boards"
        row(f"Growth over the {which} {load}", f"{ours:+.1f} MB", f"{floor:+.1f} MB")

    socket, early, late = zip(figures(targets.serve), figures(targets.relay), strict=True)
    figure, beside = (f"{size:.1f} KB" for size in socket)
    row("Memory per open socket", figure, beside)
    growth("first", SETTLING_WAVES, *early)
    growth("next", workloads.WAVES - SETTLING_WAVES, *late)


def open_games(effort: Effort) -> None:
    counts, run = (effort.of(1000), effort.of(100)), workloads.cpu_per_move
    runs = [partial(run, played=effort.of(300), open_games=count) for count in counts]
    with targets.serve() as ours:
        many, few = interleave(effort.rounds, *(partial(measure, run, ours) for run in runs))
    compare(f"CPU per move: {counts[0]:,} open games, beside {counts[1]:,}", "ms", many, few)


def stored_games(effort: Effort) -> None:
    more, fewer = max(5000, effort.of(100_000)), effort.of(10_000)  # A page opens game 5,000.
    run = partial(workloads.cpu_per_move, played=effort.of(100))
    with targets.serve() as large, targets.serve() as small:
        large.games(more, WHOLE_GAME)
        small.games(fewer, WHOLE_GAME)
        runs = [partial(measure, run, target) for target in (large, small)]
        many, few = interleave(effort.rounds, *runs)
        compare(f"CPU per move: {more:,} stored games, beside {fewer:,}", "ms", many, few)
        host = admin.log_in(large)
        for page, path in admin.PAGES.items():
            took = admin.page_time(host, path)
            row(f"Admin, {more:,} games: {page}", f"{took:.0f} ms")
        p99 = measure(partial(admin.p99_under_pages, host=host), large)
        row("200 games under slow admin pages and a flood of new games: p99", f"{p99:.0f} ms")


def two_processes(effort: Effort) -> None:
    games = effort.of(workloads.CROWD)
    runs: dict[str, Workload[float]] = {
        f"{games:,} games, p99": partial(workloads.steady_p99, games=games),
        "one game, median": partial(workloads.one_game, games=effort.of(20)),
        "CPU per move": partial(workloads.cpu_per_move, played=effort.of(300)),
    }
    with targets.cluster() as two, targets.serve() as one:
        for name, run in runs.items():
            figures = interleave(effort.rounds, *(partial(measure, run, it) for it in (two, one)))
            compare(f"Two processes, beside one: {name}", "ms", *figures)


PARTS: Final[dict[str, Callable[[Effort], None]]] = {
    "machine": machine.machine,
    "latency": latency,
    "cpu": cpu,
    "six": six_seats,
    "feel": player,
    "pages": school.pages,
    "bell": school.bell,
    "questions": kinds.questions,
    "tactics": kinds.tactics,
    "classes": classes.classes,
    "joins": rush.joins,
    "starts": rush.starts,
    "year": year.year,
    "sharers": year.sharers,
    "catch-up": queues.catching_up,
    "previews": queues.previews,
    "frozen": queues.frozen_solver,
    "drawing": drawing,
    "steady": steady,
    "capacity": capacity,
    "reconnect": reconnect,
    "memory": memory,
    "open": open_games,
    "stored": stored_games,
    "cluster": two_processes,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--rounds", type=int, default=3, help="runs behind each median")
    parser.add_argument("--scale", type=float, default=1, help="0.1 plays a tenth of the games")
    options = parser.parse_args()
    effort = Effort(options.rounds, options.scale)
    _, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = 2 * effort.of(CAPACITY_STEPS[-1]) + 1000
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(ceiling, files), ceiling))
    row("Work", "This server", "Beside", "Ratio")
    row(*["---"] * 4)
    for part in options.only:
        start = time.monotonic()
        try:
            PARTS[part](effort)
        except pytest.skip.Exception as missing:  # As the tests' servers report a missing program.
            row(part, f"Skipped. {missing}")
        print(f"{part} took {time.monotonic() - start:.0f} s", file=sys.stderr)


if __name__ == "__main__":
    main()
