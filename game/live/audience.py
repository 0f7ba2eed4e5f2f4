"""The sockets of one game in this process. Each is sent what lies past its cursor."""

import asyncio
import logging
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime
from typing import Protocol

from django.utils import timezone

from game import protocol
from game.core.odds import Odds
from game.core.rules import Rules
from game.live.presence import SPECTATOR, Attendance, Presence
from game.protocol import Close
from game.records import Record

logger = logging.getLogger(__name__)


class Socket(Protocol):
    browser: str | None
    cursor: int  # The number of the last move that it has been sent.
    rules: Rules | None  # Those that it has been sent.
    in_view: bool
    shown: int | None  # The moves that its page has acted out, if it says.

    async def push(self, text: str) -> None: ...

    async def dismiss(self, code: Close) -> None: ...


class Audience:
    def __init__(self, game: Record, odds: Odds) -> None:
        self.game = game
        self.sockets: list[Socket] = []
        self.presence = Presence()
        self.attendance = Attendance([], [])
        self.seen: dict[int, datetime] = {}  # When we saw each seat go offline.
        self._odds = odds
        # One sender at a time, or a send that suspends would let a later update overtake it.
        self._sending = asyncio.Lock()

    async def admit(self, socket: Socket) -> None:
        """Spectators are refused when there are too many. Players displace their oldest tab."""
        game = self.game
        seat = min(game.seats_of(socket.browser), default=SPECTATOR)
        if self.presence.is_full(seat):
            tabs = (tab for tab in self.sockets if seat in game.seats_of(tab.browser))
            surplus = socket if seat == SPECTATOR else next(tabs, None)
            if surplus:
                await self.dismiss(surplus, Close.TOO_MANY_SOCKETS)
            if surplus is socket:
                return
        self.sockets.append(socket)
        await self.update(self.sockets if self.recount() else [socket])

    async def dismiss(self, socket: Socket, code: Close) -> None:
        self.remove(socket)
        with suppress(Exception):  # It may be beyond telling, and the others must not suffer.
            await socket.dismiss(code)

    def remove(self, socket: Socket) -> None:
        if socket in self.sockets:
            self.sockets.remove(socket)

    def recount(self) -> bool:
        """Say whether anybody has come online or gone."""
        game = self.game
        self.presence.count(
            ((game.seats_of(one.browser), one.in_view) for one in self.sockets),
            sets_pace=any(one.shown is not None for one in self.sockets),
        )
        before, self.attendance = self.attendance.online, self.presence.attendance
        gone = set(before).difference(self.attendance.online)
        self.seen |= dict.fromkeys(gone, timezone.now())
        return before != self.attendance.online

    async def show_presence(self) -> None:
        if self.recount():
            await self.update(self.sockets)

    async def update(self, sockets: Collection[Socket]) -> None:
        async with self._sending:
            game, odds, online = self.game, self._odds, self.attendance.online
            encoded: dict[int, str] = {}
            for socket in tuple(sockets):
                after, socket.cursor = socket.cursor, game.last
                if after not in encoded:
                    shared = protocol.shared_update(
                        game, odds, online=online, seen=self.seen, after=after
                    )
                    encoded[after] = protocol.encode(shared)
                known, socket.rules = socket.rules, game.rules
                is_known = known is game.rules or known == game.rules
                more = None if is_known else protocol.rules_fields(game.rules, odds)
                you = game.seats_of(socket.browser)
                await self._send(socket, protocol.completed(encoded[after], you, more))

    async def tell(self, text: str) -> None:
        async with self._sending:
            for socket in tuple(self.sockets):
                await self._send(socket, text)

    async def _send(self, socket: Socket, text: str) -> None:
        try:
            await socket.push(text)
        except Exception:
            logger.exception("A socket could not be written to")
            await self.dismiss(socket, Close.UNAVAILABLE)
