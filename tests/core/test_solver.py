import os
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from unittest.mock import patch

import pytest

from game.boards.drawing import art
from game.core import lengths, odds, solved, surprise
from game.core.board import Board, Fault, InvalidBoardError
from game.core.rules import Rules
from game.core.solver import Solver, SolverError
from game.core.tactics.rules import tactics_rules
from game.core.tactics.solution import Solution
from tests.support.waiting import PATIENCE


@pytest.fixture
def solver(monkeypatch):
    apart = Solver()
    apart.uses_subprocess = True
    for module in (art, lengths, solved, surprise):
        monkeypatch.setattr(module, "solver", apart)
    yield apart
    apart.stop()


def who_works(solver):
    return solver.run(partial(os.getpid))  # A new question each time.


def test_it_works_in_the_callers_process_until_it_is_moved_out(solver):
    assert who_works(Solver()) == os.getpid()
    assert who_works(solver) == solver.process.pid != os.getpid()


def test_its_answers_are_those_that_the_caller_would_have_found(solver, caplog):
    rules = Rules(board=Board(7, {2: 31, 47: 5, 23: 22}))
    assert art.art_for(rules.board) == art._paint(rules.board)
    assert odds.odds_for(rules).chances(rules.start) == odds.Odds(rules).chances(rules.start)
    assert lengths.check_playable(rules) == lengths.measure_journey(rules)
    assert surprise.surprise_board(rules).side == 10
    assert solver.process
    assert not caplog.text


def test_those_who_ask_the_same_at_once_share_one_answer(solver):
    with ThreadPoolExecutor(6) as phones:
        assert len(set(phones.map(solver.run, [time.monotonic_ns] * 6))) == 1


def test_a_refusal_comes_back_whole(solver, caplog):
    wall = Board(6, dict.fromkeys(range(11, 23), 1))
    with pytest.raises(InvalidBoardError) as refusal:
        lengths.check_playable(Rules(board=wall))
    assert (refusal.value.fault, refusal.value.squares) == (Fault.TRAP, list(wall.jumps))
    assert solver.process
    assert not caplog.text


def test_a_process_that_has_died_is_replaced(solver):
    first = who_works(solver)
    solver.process.kill()
    solver.process.wait()
    assert who_works(solver) not in {first, os.getpid()}


def test_the_caller_does_the_work_while_no_process_can_start(solver, caplog):
    with patch("sys.executable", "/no/such/python"):
        assert who_works(solver) == os.getpid()
    assert "failed to start" in caplog.text
    assert who_works(solver) != os.getpid()


@pytest.mark.parametrize(("ending", "runs"), [("time.sleep(3)", 1), ("os._exit(1)", 2)])
def test_a_job_that_is_late_or_deadly_is_never_repeated_in_the_server(
    solver, tmp_path, ending, runs
):
    record = tmp_path / "pids"
    job = (
        f"import os, time\nwith open({str(record)!r}, 'a') as file: print(os.getpid(), file=file)\n"
        f"if os.getpid() != {os.getpid()}: {ending}"
    )
    for attempt in (1, 2):  # The failure is not remembered.
        who_works(solver)
        seconds = 1 if runs == 1 else PATIENCE
        with patch("game.core.solver.DEADLINE_SECONDS", seconds), pytest.raises(SolverError):
            solver.run(exec, job)
        pids = record.read_text(encoding="utf-8").split()
        assert len(pids) == attempt * runs
    assert str(os.getpid()) not in pids


@pytest.mark.parametrize(
    "job",
    [(surprise._search, Rules(), 12345), (Solution, tactics_rules(board=Board(5, {2: 21})))],
    ids=["surprise", "tactics"],
)
def test_a_job_never_asks_the_solver_for_another(solver, monkeypatch, job):
    """Without its process, the solver's one thread does the job, and would wait for itself."""
    monkeypatch.setattr(solver, "submit", lambda *job: pytest.fail(f"It asked for {job}"))
    function, *arguments = job
    assert function(*arguments)


def test_a_job_may_ask_for_another():
    solver = Solver()
    solver.uses_subprocess = True
    with patch("sys.executable", "/no/such/python"):  # So the solver's own thread does the work.
        assert solver.submit(solver.run, abs, -3).result(PATIENCE) == 3


def test_drawn_boards_push_each_other_out_of_the_cache_and_never_a_stock_board():
    boards = solved.SolvedBoards(odds.Odds, keep=2)
    drawn = [Rules(board=Board(5, {2: top})) for top in range(3, 7)]
    for rules in (Rules(seats=4), *drawn):
        boards.get(rules)
    kept = [bool(boards.if_solved(rules)) for rules in (Rules(), *drawn)]
    assert kept == [True, False, False, True, True]
