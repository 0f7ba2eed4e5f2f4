"""One open game and its sockets. Every socket is sent what lies past its cursor."""

import asyncio
import logging
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from typing import Final, Protocol

from game import protocol, records, services
from game.broadcast import Message
from game.core.rules import SEATS, Outcome, advance
from game.errors import Reason, RefusedError
from game.live import computer
from game.live.presence import SPECTATOR, Headcount, Peers
from game.live.tuning import Batched
from game.models import Status
from game.protocol import Close
from game.records import Record

logger = logging.getLogger(__name__)

MAX_SPECTATORS: Final = 200
MAX_SOCKETS_PER_SEAT: Final = 20

load: Final = Batched(records.load)
store: Final = Batched(services.store_rolls)


class Socket(Protocol):
    browser: str | None
    cursor: int  # The number of the last move that it has been sent.

    async def push(self, text: str) -> None: ...

    async def dismiss(self, code: Close) -> None: ...


class Room:
    def __init__(self, game: Record, publish: Callable[[str, Message], None]) -> None:
        self.game = game
        self.sockets: list[Socket] = []
        self._publish = publish
        self._peers = Peers()
        self._rolling = asyncio.Lock()
        self._computer: asyncio.Task[None] | None = None
        self.online: list[int] = []

    # Coming and going

    async def admit(self, socket: Socket) -> None:
        """Spectators are refused when there are too many. Players displace their oldest tab."""
        seat = min(self.game.seats_of(socket.browser), default=SPECTATOR)
        count = self._headcount()[seat] + self._peers.count(seat)
        if seat == SPECTATOR and count >= MAX_SPECTATORS:
            await socket.dismiss(Close.TOO_MANY_SOCKETS)
            return
        tabs = [tab for tab in self.sockets if seat in self.game.seats_of(tab.browser)]
        socket.cursor = min(socket.cursor, self.game.last)
        self.sockets.append(socket)
        if tabs and count >= MAX_SOCKETS_PER_SEAT:
            self.sockets.remove(tabs[0])
            await tabs[0].dismiss(Close.TOO_MANY_SOCKETS)
        self.report()
        await self._push(self.sockets if self._presence_changed() else [socket])

    async def release(self, socket: Socket) -> None:
        if socket in self.sockets:
            self.sockets.remove(socket)
            self.report()
            await self._show_presence()
        if not self.sockets and self._computer:
            self._computer.cancel()
            self._computer = None

    # Moves

    async def roll(self, seats: Collection[int], after: int) -> None:
        """The one path of a move, for people and the computer: throw, commit, then push."""
        async with self._rolling:
            if seats and (after > self.game.last or self.game.status is Status.WAITING):
                await self.reload()  # The client may know something that we missed.
            roll = services.roll(game=self.game, seats=seats, after=after)
            if not await store(roll):
                await self.reload()
                raise RefusedError(Reason.STALE)
            state, throw = roll.outcome
            await self._append(roll.number, roll.outcome)
            news = {"type": "game.moved", "number": roll.number, "dice": throw.dice}
            self._publish(self.game.code, news)
            if state.winner:
                logger.info("Game %s won by seat %d", self.game.code, state.winner)

    async def _append(self, number: int, outcome: Outcome) -> None:
        if number == self.game.last + 1:  # Or a reload has brought it already.
            self.game = replace(self.game, history=(*self.game.history, outcome))
            await self._push(self.sockets)

    async def _play_computer(self) -> None:
        while seat := computer.seat_to_play(self.game):
            after = self.game.last
            await asyncio.sleep(computer.pause(self.game))
            with suppress(RefusedError):  # Another process was first, or we try again.
                await self.roll([seat], after)

    # Keeping up with the database and with other processes

    async def reload(self) -> None:
        await self.adopt(await load(self.game.code))

    async def adopt(self, game: Record | None) -> None:
        """Take a record that was just read, or None if the game has been deleted."""
        if game is None:
            for socket in tuple(self.sockets):
                await socket.dismiss(Close.NO_SUCH_GAME)
            return
        if game.last < self.game.last:  # A move was made while it was being read.
            game = replace(game, history=self.game.history)
        changed, self.game = game != self.game, game
        if changed:
            self._presence_changed()
            await self._push(self.sockets)

    async def hear(self, message: Message) -> bool:
        """Take a broadcast, which may be late or repeated. False if only a reload can tell."""
        match message:
            case {"type": "game.moved", "number": number, "dice": dice}:
                if number == self.game.last + 1 and self.game.status is Status.PLAYING:
                    await self._append(number, advance(self.game.state, *dice))
            case {"type": "game.presence", "number": number, "headcount": headcount}:
                if self._peers.hear(message["process"], headcount):
                    self.report()
                await self._show_presence()
            case {"type": "game.roll_call"}:
                self.report()
                return True
            case _:
                return False
        return bool(number <= self.game.last)

    async def check_presence(self) -> None:
        self._peers.forget_the_silent()
        # With every seat here and nobody elsewhere, a newcomer will speak first.
        if self._peers or not all(self._headcount()[seat] for seat in SEATS):
            self.report()
        await self._show_presence()

    def report(self) -> None:
        news = {"type": "game.presence", "number": self.game.last, "headcount": self._headcount()}
        self._publish(self.game.code, news)

    # Telling the sockets

    def _headcount(self) -> Headcount:
        counts = [0, 0, 0]
        for socket in self.sockets:
            for seat in self.game.seats_of(socket.browser) or [SPECTATOR]:
                counts[seat] += 1
        return counts

    def _presence_changed(self) -> bool:
        here = self._headcount()
        online = [seat for seat in SEATS if here[seat] or self._peers.count(seat)]
        changed, self.online = online != self.online, online
        return changed

    async def _show_presence(self) -> None:
        if self._presence_changed():
            await self._push(self.sockets)

    async def _push(self, sockets: Collection[Socket]) -> None:
        encoded: dict[int, str] = {}
        game = self.game
        for socket in tuple(sockets):
            after, socket.cursor = socket.cursor, game.last
            if after not in encoded:
                update = protocol.shared_update(game, online=self.online, after=after)
                encoded[after] = protocol.encode(update)
            await socket.push(protocol.with_you(encoded[after], game.seats_of(socket.browser)))
        idle = self._computer is None or self._computer.done()
        if idle and self.sockets and computer.seat_to_play(game):
            self._computer = asyncio.create_task(self._play_computer())
