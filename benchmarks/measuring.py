"""How a workload is run and compared, and how its figures are printed."""

import asyncio
import gc
from collections.abc import Callable, Coroutine
from functools import partial
from statistics import median
from typing import Any, Final, NamedTuple, TypeVar

from benchmarks import targets
from benchmarks.targets import Target

Result = TypeVar("Result")
Workload = Callable[[Target], Coroutine[Any, Any, Result]]

WORKLOAD_SECONDS: Final = 1800  # `memory` alone can take over ten minutes.


class Effort(NamedTuple):
    rounds: int
    scale: float

    def of(self, games: int) -> int:
        return max(5, round(games * self.scale))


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


def row(work: str, figure: str, beside: str = "", ratio: str = "") -> None:
    print(f"| {work} | {figure} | {beside} | {ratio} |", flush=True)


def compare(work: str, unit: str, ours: float, beside: float) -> None:
    row(work, f"{ours:.2f} {unit}", f"{beside:.2f} {unit}", f"{ours / beside:.2f}x")


def against_relay(work: str, unit: str, run: Workload[float], rounds: int) -> None:
    with targets.serve() as ours, targets.relay() as floor:
        figure, beside = interleave(rounds, *(partial(measure, run, one) for one in (ours, floor)))
    compare(work, unit, figure, beside)
