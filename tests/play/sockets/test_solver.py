"""Solving and painting boards holds up nobody else, however long it takes."""

import signal
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import count

import psutil
import pytest

from game.common.lanes import PAGES
from snakes_site.serving.queues import MOST_PEOPLE_WAITING
from tests.support.visitor import code_in, play_out
from tests.support.waiting import until


def solver_of(server):
    (solver,) = until(psutil.Process(server.process.pid).children, "the solver")
    return solver


@pytest.mark.parametrize(
    ("path", "fields"), [("/boards/", {"side": 5}), ("/games/", {"board": "surprise"})]
)
def test_a_whole_game_is_played_while_many_wait_for_a_frozen_solver(
    path, fields, new_server, pair, visit
):
    server = new_server()
    code, ana, ben = pair(server)
    sockets = [ana.open(code), ben.open(code)]
    solver = solver_of(server)
    authors = [visit(server.url) for _ in range(PAGES.threads + 1)]
    with ThreadPoolExecutor(len(authors)) as pool:
        solver.suspend()
        try:
            saves = [
                pool.submit(author.post, path, jumps=f"2-{top}", **fields)
                for top, author in enumerate(authors, 3)
            ]
            play_out(*sockets)
            assert ana.get(f"/g/{ana.rematch(code)}/").status_code == 200
            assert not any(save.done() for save in saves)
        finally:
            solver.resume()
    assert len({code_in(save.result()) for save in saves}) == len(authors)


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_the_solver_ends_with_its_server(new_server, how):
    server = new_server()
    solver = solver_of(server)
    server.stop(how)

    def has_ended():
        try:
            return solver.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert until(has_ended)


def test_previews_replace_each_other_and_hold_up_no_stock_board(new_server, visit):
    server = new_server()
    ana, others = visit(server.url), [visit(server.url) for _ in range(MOST_PEOPLE_WAITING)]
    for visitor in (ana, *others):
        visitor.get("/boards/")
    ana.get("/new/length/?board=classic")
    solver, tops = solver_of(server), count(3)

    def preview(visitor):
        return pool.submit(visitor.get, f"/boards/preview/?side=5&jumps=2-{next(tops)}")

    with ThreadPoolExecutor(20) as pool:
        solver.suspend()
        try:
            crowd = [preview(visitor) for visitor in others * 2]
            # One of them is with the solver, and the rest hold every place between them.
            while (probe := preview(ana)) and not wait([probe], timeout=0.2).done:
                ana = visit(server.url)
            assert probe.result().status_code == 429
            assert "minutes" in ana.get("/new/length/?board=classic").text
        finally:
            solver.resume()
    statuses = [one.result().status_code for one in crowd]
    assert statuses.count(429) >= len(others) - 1 <= statuses.count(200)


def test_a_frozen_solver_is_replaced_and_only_the_job_that_it_had_is_refused(new_server, visit):
    server = new_server(rig={"solver_seconds": 2})
    ana = visit(server.url)
    ana.open(ana.create(mode="local"))  # The classic board has been solved.
    ana.get("/")
    frozen = solver_of(server)
    frozen.suspend()
    with ThreadPoolExecutor(PAGES.threads) as pool:
        pages = list(pool.map(lambda _: ana.post("/games/", board="surprise"), range(4)))
    assert sorted(page.status_code for page in pages) == [302, 302, 302, 503]
    assert "gave no answer in 2 seconds" in server.log
    assert not frozen.is_running()
