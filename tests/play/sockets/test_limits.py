import json
import socket as tcp

import pytest

from game.play.live.presence import MAX_SOCKETS_PER_SEAT, MAX_SPECTATORS
from tests.support.visitor import play_out
from tests.support.waiting import PATIENCE

MIB = 1024 * 1024


def test_a_message_may_be_4_kib_and_no_more(server, pair):
    code, ana, _ = pair(server)
    socket = ana.open(code)
    ping = json.dumps({"type": "ping"})
    socket.wire.send(ping.ljust(4096))
    assert socket.receive() == {"type": "pong"}
    socket.wire.send(ping.ljust(4097))
    assert socket.close_code() == 1009


@pytest.mark.parametrize("frame", ['{"type": "ping"}', "junk", '{"type": "roll", "after": 7}'])
def test_a_hundred_idle_messages_close_with_4429(server, pair, frame):
    code, ana, _ = pair(server)
    socket = ana.open(code)
    for _ in range(99):
        socket.wire.send(frame)
    assert [socket.receive()["type"] for _ in range(99)].count("update") == 0
    assert socket.roll()["number"] == 1
    socket.wire.send(frame)
    assert socket.close_code() == 4429


def test_fast_play_is_never_throttled(server, visit):
    ana = visit(server.url)
    socket = ana.open(ana.create(mode="local"))
    server.script((3, 3), *[(5, 5)] * 150)  # From 6 to the snake on 16, and round again.
    play_out(socket)
    assert socket.state["last"] > 150


def test_spectators_cannot_crowd_out_the_players(server, pair, visit):
    code, ana, ben = pair(server)
    crowd = visit(server.url)
    spectators = [crowd.open(code) for _ in range(MAX_SPECTATORS)]
    assert crowd.connect(code).close_code() == 4409
    second = ben.open(code)
    assert ana.open(code).roll()["number"] == second.reach(1)["last"]
    assert spectators[-1].reach(1)


def test_a_player_with_too_many_tabs_loses_the_oldest(server, pair):
    code, ana, _ = pair(server)
    tabs = [ana.open(code) for _ in range(MAX_SOCKETS_PER_SEAT + 1)]
    assert tabs[0].close_code() == 4409
    assert tabs[-1].roll()["number"] == tabs[1].reach(1)["last"]


@pytest.mark.parametrize(
    ("start", "words"),
    [
        (b"Content-Length: %d\r\n\r\n" % (MIB + 1), "too much data"),
        (
            b"Accept-Language: es-MX\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n"
            % (MIB * 1000),
            "demasiados datos",
        ),
        (
            b"Accept-Language: en\r\nCookie: django_language=es\r\n"
            b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%b" % (MIB * 2, b"x" * (MIB + 1)),
            "demasiados datos",
        ),
    ],
    ids=["declared", "expected", "chunked"],
)
def test_a_large_body_gets_413_in_its_language_before_it_has_all_been_sent(server, start, words):
    with tcp.create_connection(("127.0.0.1", server.port), PATIENCE) as connection:
        connection.sendall(b"POST /games/ HTTP/1.1\r\nHost: localhost\r\n" + start)
        answer = connection.makefile("rb").read().decode()
    assert answer.startswith("HTTP/1.1 413 ")
    assert words in answer


def test_a_body_just_under_the_limit_reaches_the_form(server, visit):
    ana = visit(server.url)
    assert ana.post("/games/", padding="x" * (MIB - 200)).status_code == 302
    assert ana.post("/games/", padding="x" * (2 * MIB)).status_code == 413
