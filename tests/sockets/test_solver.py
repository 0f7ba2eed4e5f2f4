"""Solving and painting boards holds up nobody else, however long it takes."""

import signal
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from snakes_site.serving.gateway import PAGES_AT_ONCE
from tests.support.visitor import play_out
from tests.support.waiting import until


def solver_of(server):
    (solver,) = until(psutil.Process(server.process.pid).children, "the solver")
    return solver


def test_a_whole_game_is_played_while_many_wait_for_a_frozen_solver(new_server, pair, visit):
    server = new_server()
    code, ana, ben = pair(server)
    sockets = [ana.open(code), ben.open(code)]
    solver = solver_of(server)
    drawings = [f"/boards/preview/?side=5&jumps=2-{top}" for top in range(3, 3 + 2 * PAGES_AT_ONCE)]
    with ThreadPoolExecutor(len(drawings)) as pool:
        solver.suspend()
        try:
            previews = [pool.submit(visit(server.url).get, path) for path in drawings]
            play_out(*sockets)
            assert ana.get(f"/g/{ana.rematch(code)}/").status_code == 200
            assert not any(preview.done() for preview in previews)
        finally:
            solver.resume()
    assert all("data-track" in preview.result().json()["art"] for preview in previews)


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
