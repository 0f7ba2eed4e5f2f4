"""A view's thread never waits for ever on the server's loop, or the process could not end."""

import asyncio
from concurrent.futures import Future
from threading import Thread
from unittest.mock import Mock, patch

import pytest

from game.common import broadcast
from game.play.live import threadsafe
from game.play.live.presence import Presence
from tests.support.waiting import PATIENCE, until


class Stopping:
    """The hub and the layer of a server that gets SIGTERM while it is being asked."""

    async def presence(self, *_):
        asyncio.get_running_loop().stop()
        await asyncio.Event().wait()

    group_send = presence


def in_a_view(call):
    answer = Future()
    Thread(target=lambda: answer.set_result(call()), daemon=True).start()
    return answer.result(PATIENCE)


@pytest.fixture
def loop(monkeypatch):
    monkeypatch.setattr(broadcast, "LAYER_TIMEOUT", 3600)  # So that only the loop's end helps.
    with asyncio.Runner() as runner, patch.object(broadcast.server_loop, "loop", runner.get_loop()):
        thread = Thread(target=runner.get_loop().run_forever, daemon=True)
        thread.start()
        until(runner.get_loop().is_running)
        yield runner.get_loop()
        thread.join(PATIENCE)


def test_a_question_to_the_hub_gets_an_answer(loop):
    with patch.object(threadsafe, "hub", Stopping):
        assert in_a_view(lambda: threadsafe.presence(Mock())) == Presence()
        assert not loop.is_running()
        assert in_a_view(threadsafe.seats_online) == set()


def test_a_broadcast_is_given_up(loop):
    with patch.object(broadcast, "layer", Stopping):
        assert in_a_view(lambda: broadcast.send("group", {})) is False
    assert not loop.is_running()
