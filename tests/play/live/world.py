"""Real hubs and consumers on a virtual clock, with a database that is a dictionary."""

import asyncio
import json
import selectors
from collections import deque
from contextvars import ContextVar
from dataclasses import replace
from functools import wraps
from unittest.mock import patch

from channels.layers import InMemoryChannelLayer
from django.utils import timezone

from game.common import broadcast, identity
from game.common.errors import RefusedError
from game.core.rules import Rules
from game.core.tokens import TOKENS
from game.play.history import Seat
from game.play.live import consumer
from game.play.live.hub import Hub
from game.play.live.layer import Channel
from game.play.records import Record
from game.play.refusals import ErrorCode
from game.play.services import rolls
from game.play.setups import Setup

CODE = "CDFH34JK79MN"
ROBOT = "robot"
MOMENT = 0.001  # Long enough for everything that waits for no clock.

_process = ContextVar("process")


class VirtualLoop(asyncio.SelectorEventLoop):
    """Its clock jumps to the next timer whenever there is nothing else to do."""

    now = 0.0

    def __init__(self):
        selector = selectors.SelectSelector()
        selector.select = self._jump
        super().__init__(selector)

    def _jump(self, timeout):
        assert timeout is not None
        assert self.now < 3600, "Waited for an hour"
        self.now += timeout
        return []

    def time(self):
        return self.now


def virtually(test):
    """Run an async test that takes the `world` fixture."""

    @wraps(test)
    def run(world, **arguments):
        with (
            patch.object(consumer, "hub", _process.get),
            patch.object(rolls, "throw_dice", world.throw_dice),
            asyncio.Runner(loop_factory=VirtualLoop) as runner,
        ):
            runner.run(test(world=world, **arguments))

    return run


def now():
    return asyncio.get_running_loop().time()


def cookies_of(name):
    return {identity.PLAYER_COOKIE: f"{name:_<35}:{'x' * 43}"}


def browser_of(name):
    return identity.browser_in(cookies_of(name))


class Layer(InMemoryChannelLayer):
    outage = None  # Or "refusing", or "hanging".
    joining_takes = 0

    async def group_add(self, group, channel):
        await self._reach()
        await asyncio.sleep(self.joining_takes)
        await super().group_add(group, channel)

    async def group_send(self, group, message):
        await self._reach()
        await super().group_send(group, message)

    async def _reach(self):
        if self.outage == "hanging":
            await asyncio.Event().wait()
        if self.outage:
            raise ConnectionError


class Call:
    """Like `Batched`. The answer is that of the moment of asking, however late it comes."""

    def __init__(self, store, function):
        self._store, self._function, self.takes = store, function, 0

    async def __call__(self, item):
        return (await self.each([item]))[0]

    async def each(self, items):
        if self._store.is_away:
            raise RefusedError(ErrorCode.UNAVAILABLE)
        answers = list(map(self._function, items))
        await asyncio.sleep(self.takes)
        return answers


class Store:
    def __init__(self):
        self.game = None
        self.is_away = False
        self.last_seen = []
        self.load = Call(self, lambda code: self.game)
        self.stamp = Call(self, lambda code: self.game and self.game.stamp)
        self.save = Call(self, self._save)
        self.save_last_seen = Call(self, self.last_seen.append)
        self.come_back = Call(self, self._come_back)

    def change_seat(self, number, **fields):
        seats = [replace(s, **fields) if s.number == number else s for s in self.game.seats]
        self.game = replace(self.game, seats=tuple(seats), changed_at=timezone.now())

    def _save(self, move):
        if is_next := bool(self.game) and move.number == self.game.last + 1:
            self.game = self.game.after(move.played)
        return is_next

    def _come_back(self, who):
        for seat in self.game.seats_of(who[1]):
            self.change_seat(seat, has_stand_in=False)

    async def solve(self, game):
        return game.kind.solved_boards.get(game.rules)


class World:
    """One game, and any number of processes."""

    def __init__(self):
        self.store = Store()
        self.layer = Layer(capacity=10_000)
        self.dice = deque()
        self.throw_times = []

    @property
    def game(self):
        return self.store.game

    def throw_dice(self):
        self.throw_times.append(now())
        return self.dice.popleft() if self.dice else (1, 2)

    def seat(self, *names):
        seats = tuple(
            Seat(frozenset([browser_of(name)]), number, name, name == ROBOT, 0, number, token)
            for number, (name, token) in enumerate(zip(names, TOKENS, strict=False), 1)
        )
        rules = Rules(seats=len(names))
        self.store.game = Record(
            *(rules, {}, seats, ()),
            **dict.fromkeys(["created_at", "changed_at", "resumed_at"], timezone.now()),
            id=1,
            code=CODE,
            mode="friend",
            setup=Setup(rules),
            screen="",
            requests=(),
            series=CODE,
            is_supervised=False,
            hold="",
            rematch=None,
            rematch_asker=None,
        )

    def process(self):
        return Hub(self.store, Channel(self.layer))

    async def announce(self):
        await self.layer.group_send(
            broadcast.group_of(CODE), {"type": "game.changed", "code": CODE}
        )
        await asyncio.sleep(MOMENT)


class Page:
    def __init__(self, process, name, after=0):
        self.messages = []
        self.close_code = None
        self.delays = deque()  # For the next messages that the server sends to it.
        self.is_broken = False
        self._frames = asyncio.Queue()
        self._frames.put_nowait({"type": "websocket.connect"})
        scope = {
            "cookies": cookies_of(name),
            "query_string": b"after=%d" % after,
            "url_route": {"kwargs": {"code": CODE}},
        }
        _process.set(process)
        self.task = asyncio.create_task(
            consumer.GameConsumer()(scope, self._frames.get, self._take)
        )

    def __await__(self):
        yield from asyncio.sleep(MOMENT).__await__()
        return self

    def of_type(self, kind):
        return [message for message in self.messages if message["type"] == kind]

    @property
    def state(self):
        return self.of_type("update")[-1]

    @property
    def moves(self):
        return [move for update in self.of_type("update") for move in update["moves"]]

    @property
    def errors(self):
        return [error["code"] for error in self.of_type("error")]

    def column(self, field):
        return [player[field] for player in self.state["players"]]

    def send(self, **message):
        self._frames.put_nowait({"type": "websocket.receive", "text": json.dumps(message)})
        return self

    def roll(self):
        return self.send(type="roll", after=self.state["last"])

    def close(self):
        self._frames.put_nowait({"type": "websocket.disconnect", "code": 1000})
        return self

    async def _take(self, event):
        if event["type"] == "websocket.close":
            self.close_code = event["code"]
            self.close()
        elif event["type"] == "websocket.send":
            if self.delays:
                await asyncio.sleep(self.delays.popleft())
            if self.is_broken:
                raise OSError
            self.messages.append(json.loads(event["text"]))
