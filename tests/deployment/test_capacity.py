"""At the system's limit on sockets, newcomers wait and the server lives."""

import re
import socket
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.classes import scripted_class
from tests.support.server import RIGGED, banner
from tests.support.waiting import PATIENCE, until

pytestmark = pytest.mark.usefixtures("many_open_files")

# Windows has only `select`, and Python there raises this error for more than 512 sockets.
LIKE_WINDOWS = """
import runpy, select, selectors

def limited(self, readers, writers, others, timeout):
    if max(len(readers), len(writers)) > 512:
        raise ValueError("too many file descriptors in select()")
    return select.select(readers, writers, others, timeout)

selectors.SelectSelector._select = limited
selectors.DefaultSelector = selectors.SelectSelector
runpy.run_module("tests.support.launcher")
"""
WINDOWS = [sys.executable, "-c", LIKE_WINDOWS]
FEW_FILES = ["sh", "-c", 'ulimit -n 256; exec "$@"', "sh", *RIGGED]


def test_a_class_of_120_gets_in_on_windows(new_server):
    server = new_server(program=WINDOWS, rig={"ping_seconds": 600})
    with scripted_class(server.url) as lesson, ExitStack() as stack:
        for number in range(120):
            lesson.add(f"Pupil {number}").feed().next("update")
            for _ in range(5):  # A browser keeps the connections that fetched the page's files.
                kept = HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
                stack.enter_context(closing(kept)).request("GET", "/static/img/icon.svg")
                assert kept.getresponse().read()
        lesson.start()
        moves = [device.move() for device in lesson.devices if device.is_on_turn]
        assert len(moves) >= 20
        assert all(isinstance(move, dict) for move in moves)


@pytest.mark.parametrize("program", [WINDOWS, FEW_FILES], ids=["Windows", "few open files"])
def test_past_the_number_in_the_banner_newcomers_wait_and_games_go_on(new_server, visit, program):
    server = new_server(program=program, rig={"ping_seconds": 600})
    promised = int(re.search(r"holds (\d+) open", banner(server))[1])
    ana, spectator = visit(server.url), visit(server.url)
    codes = [ana.create(mode="local") for _ in range(3)]
    playing = ana.open(codes[0])
    watching = [spectator.open(codes[number % 3]) for number in range(promised - 1)]
    with pytest.raises(InvalidStatus):
        ana.connect(codes[1])
    assert ana.get(f"/g/{codes[1]}/").status_code == 200

    with ExitStack() as crowd:
        for _ in range(300):
            last = crowd.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        last.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert playing.roll()["number"] == 1
        last = last.dup()
    with last:
        last.settimeout(PATIENCE)
        assert last.recv(100).startswith(b"HTTP/1.1 200")

    def gets_in():
        try:
            return ana.open(codes[1])
        except InvalidStatus:
            return None

    watching[0].wire.close()
    assert until(gets_in).roll()["number"] == 1
