"""A class after a school year: 30 pupils, 100 lessons and 200,000 answers."""

import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median
from typing import Any, Final, NamedTuple

from benchmarks import targets
from benchmarks.measuring import Effort, row
from benchmarks.targets import Target
from tests.support.classes import scripted_class
from tests.support.server import run
from tests.support.waiting import until

PUPILS: Final = 30
LESSONS: Final = 100
CLICKS: Final = 6
SHARERS: Final = 6
ROUNDS_ON_ONE_DEVICE: Final = 100
PATIENCE_SECONDS: Final = 600


class Cost(NamedTuple):
    seconds: float
    cpu: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.cpu:.2f} s of CPU"


def year(effort: Effort) -> None:
    with (
        targets.serve() as ours,
        scripted_class(ours.servers[0].url, questions="times") as old,
        scripted_class(ours.servers[0].url, questions="times") as new,
    ):
        for one, lessons in ((old, effort.of(LESSONS)), (new, 1)):
            _seed(ours, one.fill(PUPILS), lessons)
        _reports(ours, old, new, effort.rounds)
        _workbook(ours, old, new)
        row(
            "A year's class: New round, beside a new class",
            *(str(_cost(ours, partial(one.teacher.does, "start"))) for one in (old, new)),
        )
        latecomers = (str(_latecomer(ours, one)) for one in (old, new))
        row("A year's class: a latecomer, beside a new class", *latecomers)
        _deletion(ours, old)


def sharers(effort: Effort) -> None:
    """Six pupils have had one device for many rounds, and so have held many seats."""
    rounds = effort.of(ROUNDS_ON_ONE_DEVICE)
    with targets.serve() as ours:
        old, new = (_changes_of_seats(ours, played) for played in (rounds, 1))
    row(f"Six pupils on one device after {rounds} rounds, beside one round", old, new)


def _changes_of_seats(target: Target, rounds: int) -> str:
    with scripted_class(target.servers[0].url, questions="times") as scripted:
        teacher, (device,) = scripted.teacher, scripted.fill(SHARERS, SHARERS).devices
        for _ in range(rounds):
            teacher.does("start")
        first, second, *_ = (pupil["id"] for pupil in teacher.report()["pupils"])
        changes = {
            "rename": partial(teacher.does, "rename", pupil=first, name="Zoe"),
            "remove": partial(teacher.does, "remove", pupil=second),
            "leave": partial(device.does, "leave"),
        }
        costs = {name: _cost(target, change) for name, change in changes.items()}
        return ", ".join(f"{name} {cost.seconds:.2f} s" for name, cost in costs.items())


def _latecomer(target: Target, scripted: Any) -> Cost:
    """A pupil who was not there when the round was dealt brings what they have missed before."""
    late = scripted.devices[0]
    late.does("leave")
    scripted.teacher.does("start")
    return _cost(target, late.enter)


def _seed(target: Target, scripted: Any, lessons: int) -> None:
    command = sys.executable, "-m", "benchmarks.seed_year", scripted.code, str(lessons)
    run(*command, timeout=PATIENCE_SECONDS, **target.servers[0].settings).check_returncode()


def _cost(target: Target, work: Callable[[], object], times: int = 1) -> Cost:
    """The median. CPU is the server's, which a busy machine does not inflate as it does time."""
    costs = []
    for _ in range(times):
        began, cpu = time.monotonic(), target.cpu_seconds()
        work()
        costs.append((time.monotonic() - began, target.cpu_seconds() - cpu))
    return Cost(*map(median, zip(*costs, strict=True)))


def _get(scripted: Any, page: str) -> bytes:
    address = f"{scripted.teacher.url}/c/{scripted.code}/{page}"
    response = scripted.teacher.http.get(address, timeout=PATIENCE_SECONDS)
    return bytes(response.raise_for_status().content)


def _reports(target: Target, old: Any, new: Any, rounds: int) -> None:
    def measured(scripted: Any, page: str) -> str:
        kilobytes = len(_get(scripted, page)) / 1000
        return f"{_cost(target, partial(_get, scripted, page), rounds)}, {kilobytes:.0f} KB"

    lessons = old.teacher.report()["lessons"]
    answers, young = sum(one["asked"] for one in lessons), measured(new, "report/")
    row(f"The report of lesson {len(lessons)}, beside a new class", measured(old, "report/"), young)
    first = measured(old, f"report/?lesson={lessons[0]['id']}")
    row("The report of its first lesson, beside a new class", first, young)
    row(f"The year's report, of {answers:,} answers", measured(old, "report/?lesson=all"))
    row("The year's report.json", measured(old, "report.json"))


def _workbook(target: Target, old: Any, other: Any) -> None:
    """While the downloads run, another class's page is fetched and one of its tables plays."""
    devices = other.start().devices
    memory, waits = [target.memory()], list[float]()

    def probe() -> None:
        for device in devices:
            device.socket.drain()
        mover = next((device for device in devices if device.is_on_turn), devices[0])
        for work in (partial(_get, other, "?parts"), mover.move):
            began = time.monotonic()
            work()
            waits.append(time.monotonic() - began)

    def download() -> None:
        with ThreadPoolExecutor(CLICKS) as pool:
            clicks = [pool.submit(_get, old, "report.xlsx") for _ in range(CLICKS)]
            while not all(click.done() for click in clicks):
                probe()
                memory.append(target.memory())
                time.sleep(0.5)
            for click in clicks:
                click.result()

    cost = _cost(target, download)
    row(
        f"The year's workbook, clicked {CLICKS} times",
        f"{cost}, {(max(memory) - memory[0]) / 1e6:+.0f} MB",
    )
    row("Meanwhile: another class's slowest wall", f"{max(waits[::2]):.2f} s")
    row("Meanwhile: another class's slowest move", f"{max(waits[1::2]):.2f} s")


def _deletion(target: Target, old: Any) -> None:
    def is_erased() -> bool:
        with target.servers[0].sqlite() as database:
            rows = database.execute("SELECT 1 FROM classes_classroom WHERE code = ?", [old.code])
            time.sleep(0.2)
            return not rows.fetchall()

    row(
        "Deleting a year's class: the page",
        str(_cost(target, partial(old.teacher.post, f"/c/{old.code}/delete/"))),
    )
    row(
        "Deleting a year's class: its last row",
        str(_cost(target, partial(until, is_erased, timeout=PATIENCE_SECONDS))),
    )
