import asyncio
from threading import Event

import pytest

from game.common.errors import RefusedError
from game.play.live import batching
from game.play.live.batching import Batched
from tests.support.waiting import PATIENCE


class Database:
    """It doubles numbers, once it is let go on."""

    def __init__(self):
        self.batches = []
        self.may_answer = Event()

    def double(self, numbers):
        self.batches.append(numbers)
        assert self.may_answer.wait(PATIENCE)
        return [2 * number for number in numbers]

    async def answer(self, *calls):
        answers = asyncio.gather(*calls, return_exceptions=True)
        await asyncio.sleep(0)
        self.may_answer.set()
        return await answers


@pytest.fixture
def database():
    return Database()


def test_the_first_goes_alone_and_those_that_wait_go_together(database, monkeypatch):
    monkeypatch.setattr(batching, "BATCH_SIZE", 3)

    async def ask():
        double = Batched(database.double)
        return await database.answer(double(1), double.each([2, 3]), *map(double, (4, 5, 6)))

    assert asyncio.run(ask()) == [2, [4, 6], 8, 10, 12]
    assert database.batches == [[1], [2, 3, 4, 5], [6]]


def test_a_fault_reaches_its_own_batch_alone(database):
    async def ask():
        double = Batched(database.double)
        return await database.answer(double(None), double(2))

    fault, answer = asyncio.run(ask())
    assert (type(fault), answer) == (TypeError, 4)


def test_a_caller_that_was_refused_while_it_waited_is_never_run(database, monkeypatch):
    async def ask():
        double = Batched(database.double)
        with monkeypatch.context() as hasty:
            hasty.setattr(batching, "TIMEOUT_SECONDS", 0)
            refusals = await asyncio.gather(double(1), double(2), return_exceptions=True)
        assert list(map(type, refusals)) == [RefusedError] * 2
        return await database.answer(double(3))

    assert asyncio.run(ask()) == [6]
    assert database.batches == [[1], [3]]
