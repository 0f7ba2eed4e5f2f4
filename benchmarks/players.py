"""A real socket for each seat of a game. They send the page's heartbeats, and check every move."""

import asyncio
import json
import random
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from itertools import starmap
from typing import Final

from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

from benchmarks.targets import Fixture, Seat

PING_SECONDS: Final = 3
OPENED_AT_ONCE: Final = 50


class BrokenPromiseError(Exception):
    """A move was refused, lost, repeated or out of order."""


class OverloadedError(Exception):
    """The server said that it could not store a roll in time."""


class Players:
    def __init__(self, game: Fixture, after: int = 0) -> None:
        self.turn: int | None = None
        self._game = game
        self._seen = [after] * len(game.seats)
        self._sockets: list[ClientConnection] = []
        self._tasks: list[asyncio.Task[None]] = []
        self._awaited = 0
        self._choice = ""  # What the next roll must say, in a game that has a choice.
        self._arrived: asyncio.Future[float] = asyncio.Future()

    async def open(self) -> None:
        """Returns when all sockets have caught up."""
        self._sockets = await asyncio.gather(*starmap(self._connect, enumerate(self._game.seats)))

    async def close(self) -> None:
        for task in self._tasks:
            if task.done():
                task.result()
            task.cancel()
        await asyncio.gather(*(socket.close() for socket in self._sockets))

    async def roll(self) -> float:
        """The seconds from sending a roll until every socket has its move."""
        after = self._seen[0]
        self._awaited, self._arrived = after + 1, asyncio.Future()
        sent = time.perf_counter()
        await self._sockets[(self.turn or 1) - 1].send(
            f'{{"type":"roll","after":{after}{self._choice}}}'
        )
        return await self._arrived - sent

    async def _connect(self, index: int, seat: Seat) -> ClientConnection:
        host = f"127.0.0.1:{seat.port}"
        socket = await connect(
            f"ws://{host}/ws/g/{self._game.code}/?after={self._seen[index]}",
            origin=Origin(f"http://{host}"),
            additional_headers={"Cookie": seat.cookie},
            compression=None,
            ping_interval=None,
            open_timeout=60,
            proxy=None,
        )
        self._hear(index, await socket.recv())
        self._tasks += map(asyncio.create_task, (self._listen(index, socket), ping(socket)))
        return socket

    async def _listen(self, index: int, socket: ClientConnection) -> None:
        try:
            while True:
                self._hear(index, await socket.recv())
        except Exception as error:
            if not self._arrived.done():
                self._arrived.set_exception(error)
            raise

    def _hear(self, index: int, text: str | bytes) -> None:
        message = json.loads(text)
        if message["type"] == "pong":
            return
        if message.get("code") == "unavailable":
            raise OverloadedError
        numbers = [move["number"] for move in message.get("moves", [])]
        if "last" not in message or numbers != [*range(self._seen[index] + 1, message["last"] + 1)]:
            raise BrokenPromiseError(text)
        if message["last"] >= max(self._seen):
            self.turn = None if message["last"] == self._game.length else message["turn"]
            if message.get("question"):
                self._choice = f',"answer":{random.randrange(4)}'
            elif message.get("destinations"):
                self._choice = f',"die":{random.choice(message["destinations"])["die"]}'
        self._seen[index] = message["last"]
        if numbers and min(self._seen) == self._awaited:
            self._arrived.set_result(time.perf_counter())


async def ping(socket: ClientConnection) -> None:
    await asyncio.sleep(random.uniform(0, PING_SECONDS))
    while True:
        await socket.send('{"type":"ping"}')
        await asyncio.sleep(PING_SECONDS)


@asynccontextmanager
async def seated(
    games: Sequence[Fixture], at_once: int = OPENED_AT_ONCE
) -> AsyncIterator[list[Players]]:
    crowd = [Players(game) for game in games]
    for first in range(0, len(crowd), at_once):
        await asyncio.gather(*(players.open() for players in crowd[first : first + at_once]))
    yield crowd
    await asyncio.gather(*(players.close() for players in crowd))
