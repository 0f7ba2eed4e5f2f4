"""One open game and its sockets. Every socket is sent what lies past its cursor."""

import asyncio
import logging
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Final, Protocol

from game import protocol, records, services
from game.broadcast import Message
from game.core.rules import Dice, advance
from game.errors import Reason, RefusedError
from game.live.computer import Computer
from game.live.presence import SPECTATOR, Headcount, Presence
from game.live.tuning import Batched
from game.models import Status
from game.protocol import Close
from game.records import Record

logger = logging.getLogger(__name__)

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
        self.online: list[int] = []
        self._publish = publish
        self._presence = Presence()
        self._computer = Computer(self)
        self._rolling = asyncio.Lock()

    # Coming and going

    async def admit(self, socket: Socket) -> None:
        """Spectators are refused when there are too many. Players displace their oldest tab."""
        seat = min(self.game.seats_of(socket.browser), default=SPECTATOR)
        if self._presence.is_full(seat):
            tabs = (tab for tab in self.sockets if seat in self.game.seats_of(tab.browser))
            surplus = socket if seat == SPECTATOR else next(tabs, None)
            if surplus:
                await surplus.dismiss(Close.TOO_MANY_SOCKETS)
            if surplus is socket:
                return
            self.sockets = [tab for tab in self.sockets if tab is not surplus]
        self.sockets.append(socket)
        await self._push(self.sockets if self._recount() else [socket])
        self._report()
        self._computer.wake()

    async def release(self, socket: Socket) -> None:
        if socket in self.sockets:
            self.sockets.remove(socket)
            await self._show_presence()
            self._report()
        if not self.sockets:
            self._computer.rest()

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
            await self._append(roll.number, throw.dice)
            news = {"type": "game.moved", "number": roll.number, "dice": throw.dice}
            self._publish(self.game.code, news)
            if state.winner:
                logger.info("Game %s won by seat %d", self.game.code, state.winner)

    async def _append(self, number: int, dice: Dice) -> None:
        """Only the very next move counts. A reload brings, or has brought, any other."""
        if number == self.game.last + 1 and self.game.status is Status.PLAYING:
            history = (*self.game.history, advance(self.game.state, *dice))
            await self._show(replace(self.game, history=history))

    # Keeping up with the database and with other processes

    async def reload(self) -> None:
        known = self.game.last
        await self.adopt(await load(self.game.code), known)

    async def adopt(self, game: Record | None, known: int) -> None:
        """Take a record, or None for a deleted game. We had `known` moves before it was read."""
        if game is None:
            for socket in tuple(self.sockets):
                await socket.dismiss(Close.NO_SUCH_GAME)
            return
        # Fewer than `known` means a restored database, and the database has the truth.
        if known <= game.last < self.game.last:  # A move was made while it was being read.
            game = replace(game, history=self.game.history)
        if game == self.game:
            self.game = game  # Its stamp may be newer all the same.
        else:
            await self._show(game)

    async def hear(self, message: Message) -> None:
        """Take a broadcast, which may be late, early or repeated."""
        match message:
            case {"type": "game.moved", "number": number, "dice": dice}:
                await self._append(number, dice)
            case {"type": "game.presence", "process": process, "headcount": headcount}:
                await self.hear_headcount(process, headcount)
            case {"type": "game.roll_call"}:
                self._report()

    async def hear_headcount(self, process: str, headcount: Headcount) -> None:
        if self._presence.hear(process, headcount):
            self._report()
        await self._show_presence()

    def is_behind(self, message: Message) -> bool:
        number: int = message.get("number", 0)
        return message["type"] == "game.changed" or number > self.game.last

    async def take_census(self) -> Headcount:
        self._presence.forget_the_silent()
        await self._show_presence()
        return self._presence.here

    def _report(self) -> None:
        self._publish(self.game.code, {"type": "game.presence", "headcount": self._presence.here})

    # Telling the sockets

    def _recount(self) -> bool:
        """Say whether anybody has come online or gone."""
        self._presence.count(self.game.seats_of(socket.browser) for socket in self.sockets)
        before, self.online = self.online, self._presence.online
        return before != self.online

    async def _show_presence(self) -> None:
        if self._recount():
            await self._push(self.sockets)

    async def _show(self, game: Record) -> None:
        reseated, self.game = game.seats != self.game.seats, game
        if reseated:
            self._recount()
        await self._push(self.sockets)
        if self.sockets:
            self._computer.wake()

    async def _push(self, sockets: Collection[Socket]) -> None:
        encoded: dict[int, str] = {}
        game = self.game
        for socket in tuple(sockets):
            after, socket.cursor = socket.cursor, game.last
            if after not in encoded:
                update = protocol.shared_update(game, online=self.online, after=after)
                encoded[after] = protocol.encode(update)
            await socket.push(protocol.with_you(encoded[after], game.seats_of(socket.browser)))
