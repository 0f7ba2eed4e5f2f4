"""Games that come and go are not left for the collector, whose full runs stop every game."""

import gc
import signal
import weakref

from snakes_site.serving.collector import GROWTH, Collector
from tests.support.waiting import until


def test_consumers_and_rooms_are_freed_without_the_collector(new_server, visit):
    server = new_server(rig={"count_objects": ["GameConsumer", "Room"]})
    ana = visit(server.url)
    sockets = [ana.open(ana.create(mode="local")) for _ in range(5)]

    def alive(count):
        seen = len(server.log)
        server.process.send_signal(signal.SIGUSR1)
        return f"Alive: {count}\n" in until(lambda: server.log[seen:])

    until(lambda: alive(10))
    for socket in sockets:
        socket.roll()
        socket.wire.close()
    assert until(lambda: alive(0))


class Cycle:
    def __init__(self):
        self.itself = self


def test_a_full_collection_waits_until_memory_has_grown(monkeypatch):
    blocks = 1000
    monkeypatch.setattr("sys.getallocatedblocks", lambda: blocks)
    collector, cycle = Collector(), Cycle()
    gc.collect()  # It is now among the old.
    garbage, cycle = weakref.ref(cycle), None
    for blocks in (1000 * GROWTH, 400, 400 * GROWTH):  # noqa: B007
        collector.collect_if_grown()
        assert garbage()
    blocks += 1
    collector.collect_if_grown()
    assert not garbage()
