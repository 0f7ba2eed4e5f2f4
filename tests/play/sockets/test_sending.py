"""A message goes straight to its socket, but never ahead of one that is still waiting."""

import socket
from contextlib import suppress

import pytest
from twisted.internet import tcp
from twisted.internet.testing import MemoryReactor

from snakes_site.serving.sockets import GameSocket


@pytest.fixture
def line():
    near, far = socket.socketpair()
    with near, far:
        near.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        far.setblocking(False)
        sender = GameSocket()
        sender.state, sender.send_queue, sender.logOctets = sender.STATE_CLOSING, [], False
        sender.transport = tcp.Connection(near, sender, MemoryReactor())
        sender.transport.connected = True
        yield sender, far


def received(far):
    with suppress(BlockingIOError):
        return far.recv(1 << 20)
    return b""


def test_a_short_message_does_not_wait_for_the_event_loop(line):
    sender, far = line
    sender.sendData(b"move")
    assert (received(far), sender.transport.reactor.getWriters()) == (b"move", [])


def test_a_slow_reader_gets_everything_in_order(line):
    sender, far = line
    sent = heard = b""
    for number in range(200):
        message = b"%3d," % number * (20_000 if number % 50 == 0 else 1)
        sender.sendData(message)
        sent, heard = sent + message, heard + received(far)
        if number % 2:
            sender.transport.doWrite()
    assert heard == sent


def test_a_peer_that_has_gone_is_left_for_twisted_to_find(line):
    sender, far = line
    far.close()
    sender.sendData(b"move")
    assert isinstance(sender.transport.doWrite(), Exception)
