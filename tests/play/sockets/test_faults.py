import signal
import socket as tcp
from contextlib import closing

import psutil
import pytest

from tests.support.games import EVENTFUL
from tests.support.relay import Relay
from tests.support.visitor import play_out, take_turn
from tests.support.waiting import until


def test_every_move_that_was_seen_survives_kill_9(new_server, pair):
    server = new_server()
    code, ana, ben = pair(server)
    before = [ana.open(code), ben.open(code)]
    for _ in range(4):
        take_turn(*before)
    server.stop(signal.SIGKILL)
    server.start()
    after = [ana.open(code), ben.open(code)]
    assert after[0].moves == before[0].moves
    assert take_turn(*after)["number"] == 5


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_a_busy_server(new_server, pair, how):
    server = new_server()
    code, ana, _ = pair(server)
    socket = ana.open(code)
    socket.roll()
    with tcp.create_connection(("127.0.0.1", server.port)) as unfinished:
        unfinished.sendall(b"GET / HTTP/1.1\r\n")
        assert server.stop(how) == 0
    assert socket.close_code() == 1006  # Cut, so that the page reconnects.


def test_the_computer_carries_on_after_a_restart(new_server, visit):
    server = new_server(rig={"computer_pause": 3600})
    ana = visit(server.url)
    code = ana.create(mode="computer")
    server.script((1, 2))
    ana.open(code).roll()
    server.stop()
    ana.url = new_server(folder=server.folder).url  # With the real pause.
    assert ana.open(code, after=1).reach(2)["moves"][0]["seat"] == 2


@pytest.mark.parametrize("layer", ["Deaf", "Forgetful"])
def test_a_lost_broadcast_is_mended_with_no_further_move(new_server, visit, layer):
    server = new_server(rig={"layer": f"tests.support.layers.{layer}"})
    ana = visit(server.url)
    code = ana.create()
    socket = ana.open(code)
    visit(server.url).join(code)
    assert socket.until(lambda s: s.state["status"] == "playing")["turn"] == 1
    if layer == "Forgetful":
        until(
            lambda: f"Joined again: game.{code[:4]}" in server.log, "the membership to be renewed"
        )


def test_a_move_that_no_broadcast_brings_is_found_in_the_database(new_server, pair):
    here = new_server()
    there = new_server(folder=here.folder)  # The same database, but no layer between them.
    code, ana, ben = pair(here, there)
    sockets = [ana.open(code), ben.open(code)]
    here.script((1, 2), (1, 3))
    assert [take_turn(*sockets)["seat"] for _ in range(2)] == [1, 2]
    assert sockets[0].moves == sockets[1].moves


def test_repeated_and_disordered_broadcasts_change_nothing(new_server, pair):
    server = new_server(rig={"layer": "tests.support.layers.Muddled"})
    code, ana, ben = pair(server)
    sockets = [ana.open(code), ben.open(code)]
    server.script(*EVENTFUL)
    play_out(*sockets)
    for socket in sockets:
        socket.drain()
        assert [tuple(move["dice"]) for move in socket.moves] == EVENTFUL


def test_a_database_that_goes_back_in_time_is_believed(new_server, visit):
    server = new_server()
    ana = visit(server.url)
    socket = ana.open(ana.create(mode="local"))
    for _ in range(3):
        socket.roll()
    with server.sqlite() as database:
        database.execute("DELETE FROM game_move WHERE number > 1")
    socket.until(lambda s: s.state["last"] == 1)
    assert socket.roll()["number"] == 2


def test_a_locked_database_makes_a_roll_unavailable(new_server, pair):
    server = new_server()
    code, ana, ben = pair(server)
    socket = ana.open(code)
    with server.sqlite() as database:
        database.execute("BEGIN IMMEDIATE")
        assert socket.roll() == "unavailable"  # Not pushed, because it could not be stored.
        assert ana.post("/games/").status_code == 503
        assert ben.open(code).state["last"] == 0
    assert socket.roll()["number"] == 1


@pytest.mark.skipif(not psutil.LINUX, reason="Only Linux limits another process's files")
def test_a_full_disk_makes_a_roll_unavailable(new_server, pair):
    server = new_server()
    code, ana, _ = pair(server)
    socket = ana.open(code)
    process = psutil.Process(server.process.pid)
    unlimited = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (len(server.log) + 2000, unlimited[1]))
    assert socket.roll() == "unavailable"
    process.rlimit(psutil.RLIMIT_FSIZE, unlimited)
    assert socket.roll()["number"] == 1
    assert socket.moves == ana.record(code)["moves"]


def test_a_player_whose_line_goes_silent_is_shown_away_and_waited_for(server, pair):
    code, ana, ben = pair(server)
    with closing(Relay(server.port)) as line:
        ana.open(code, url=line.url)
        watcher = ben.open(code)
        assert watcher.online == [True, True]
        line.go_silent()
        assert watcher.until(lambda s: s.online == [False, True])["turn"] == 1


def test_a_deleted_game_closes_its_sockets(new_server, pair):
    server = new_server()
    code, ana, _ = pair(server)
    socket = ana.open(code)
    with server.sqlite() as database:
        database.execute("UPDATE game_game SET changed_at = '2020-01-01 00:00:00'")
    assert server.manage("prune", "--days", "1").stdout == "Deleted 1 game(s).\n"
    assert socket.close_code() == 4404
