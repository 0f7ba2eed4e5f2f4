"""What questions and Tactics cost, beside the plain game."""

import asyncio
import pickle
import time
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from statistics import median
from typing import Any, Final

from benchmarks import targets, workloads
from benchmarks.boards import LARGEST_SIDE, random_boards
from benchmarks.measuring import Effort, compare, interleave, measure, row
from benchmarks.players import seated
from benchmarks.targets import Target
from game.common.workbooks import Sheet, write_workbook
from game.core.board import InvalidBoardError
from game.core.tactics.rules import tactics_rules
from game.core.tactics.solution import Solution
from tests.support.visitor import Visitor, code_in

ROWS: Final = 2000


def _cpu_per_move(effort: Effort, target: Target, *kinds: dict[str, int]) -> list[float]:
    run = partial(workloads.cpu_per_move, played=effort.of(200))
    runs = [partial(measure, partial(run, **kind), target) for kind in kinds]
    return interleave(effort.rounds, *runs)


def questions(effort: Effort) -> None:
    with targets.serve() as ours, closing(Visitor(ours.servers[0].url)) as teacher:
        plain, few, many = _cpu_per_move(effort, ours, {}, {"questions": 20}, {"questions": ROWS})
        compare("CPU per move with 20 questions, beside the plain game", "ms", few, plain)
        compare(f"CPU per move with {ROWS:,} questions, beside 20", "ms", many, few)
        for suffix in ("csv", "xlsx"):
            files = [_file(suffix, edition) for edition in range(effort.rounds + 1)]
            _, *seconds = [_upload(teacher, suffix, file) for file in files]
            row(f"Uploading {ROWS:,} questions as `.{suffix}`", f"{median(seconds):.2f} s")
        files = [_file("xlsx", -edition) for edition in range(1, 21)]
        calm = measure(partial(workloads.steady_p99, games=effort.of(200)), ours)
        busy = measure(partial(_p99_under_uploads, effort.of(200), teacher, files), ours)
        compare(
            f"{effort.of(200)} games while 20 such workbooks are read: p99, beside none",
            "ms",
            busy,
            calm,
        )


def _file(suffix: str, edition: int) -> bytes:
    """Each edition differs, so that none is answered from a cache."""
    rows = [
        [f"¿Pregunta {edition}, {n}?", *(f"Opción {n}{x}" for x in "abcd")] for n in range(ROWS)
    ]
    if suffix == "xlsx":
        return write_workbook(Sheet("Preguntas", tuple(map(tuple, rows))))
    return "\r\n".join(map(";".join, rows)).encode("cp1252")


def _upload(teacher: Any, suffix: str, file: bytes) -> float:
    teacher.get("/questions/")
    fields = {"title": "Repaso", "csrfmiddlewaretoken": teacher.http.cookies["csrftoken"]}
    began = time.perf_counter()
    files = {"file": (f"repaso.{suffix}", file)}
    code_in(teacher.http.post(f"{teacher.url}/questions/", data=fields, files=files))
    return time.perf_counter() - began


async def _p99_under_uploads(games: int, teacher: Any, files: list[bytes], target: Target) -> float:
    async with seated(target.games(games)) as crowd:
        uploads = asyncio.to_thread(lambda: [_upload(teacher, "xlsx", file) for file in files])
        p99, _ = await asyncio.gather(workloads.p99_of(crowd), uploads)
    return p99


def tactics(effort: Effort) -> None:
    with targets.serve() as ours:
        plain, chosen = _cpu_per_move(effort, ours, {}, {"tactics": True})
    compare("CPU per move in Tactics, beside the plain game", "ms", chosen, plain)
    seconds, sizes = [], []
    for board in islice(random_boards(LARGEST_SIDE, seed=1), effort.of(30)):
        began = time.perf_counter()
        with suppress(InvalidBoardError):
            solution = Solution(tactics_rules(board=board))
            seconds.append(time.perf_counter() - began)
            sizes.append(len(pickle.dumps(solution)) / 1e6)
    work = (
        f"Solving {len(seconds)} drawn boards of 100 squares for Tactics: the slowest, the largest"
    )
    row(work, f"{max(seconds):.2f} s, {max(sizes):.1f} MB")
