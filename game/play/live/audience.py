"""The sockets of one game in this process. Each one is sent the moves that it lacks."""

import asyncio
import logging
from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import datetime
from typing import Final, Protocol

from django.utils import timezone

from game.core.rules import Rules
from game.play import protocol
from game.play.history import Json
from game.play.live.presence import SPECTATOR, Presence
from game.play.protocol import Close
from game.play.records import Record

logger = logging.getLogger(__name__)

MOVES_BETWEEN_PAUSES: Final = 20


class Socket(Protocol):
    browser: str | None
    cursor: int  # The number of the last move that it has been sent.
    rules: tuple[Rules, Json] | None  # The rules and the deal that it was last told of.
    in_view: bool
    shown: int | None  # How many moves its page has animated, if the page reports that.

    async def push(self, text: str) -> None: ...

    async def dismiss(self, code: Close) -> None: ...


class Audience:
    def __init__(self, game: Record) -> None:
        self.game = game
        self.sockets: list[Socket] = []
        # Each is called whenever the game or its presence may have changed. None may block.
        self.watchers: list[Callable[[], None]] = []
        self.local = Presence()  # In this process.
        self.remote = Presence()  # In all other processes.
        self.presence = Presence()  # Both together.
        self.online: set[int] = set()
        self.last_seen: dict[int, datetime] = {}  # When we saw each seat go offline.
        self._encoded_moves: dict[tuple[int, datetime], str] = {}
        # Without this lock, a send that suspends would let a later update overtake it.
        self._sending = asyncio.Lock()

    async def admit(self, socket: Socket) -> None:
        """A spectator is refused when there are too many. A player displaces their oldest tab."""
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
        await self.send_update(self.sockets if self.recount() else [socket])

    async def dismiss(self, socket: Socket, code: Close) -> None:
        self.remove(socket)
        with suppress(Exception):  # The socket may be broken, and the others must not suffer.
            await socket.dismiss(code)

    def remove(self, socket: Socket) -> None:
        if socket in self.sockets:
            self.sockets.remove(socket)

    def recount(self) -> bool:
        """Work out the presence again, and return whether any seat has come online or gone."""
        held = [
            (seat, socket.in_view)
            for socket in self.sockets
            for seat in self.game.seats_of(socket.browser) or [SPECTATOR]
        ]
        self.local = Presence(
            connected=[seat for seat, _ in held],
            in_view=[seat for seat, in_view in held if in_view],
            sets_pace=any(socket.shown is not None for socket in self.sockets),
        )
        self.presence = Presence.combined([self.local, self.remote])
        before, self.online = self.online, self.presence.online
        self.last_seen |= dict.fromkeys(before - self.online, timezone.now())
        return before != self.online

    async def show_presence(self) -> None:
        if self.recount():
            await self.send_update(self.sockets)

    def tell_watchers(self) -> None:
        for watcher in self.watchers:
            watcher()

    async def send_update(self, sockets: Collection[Socket]) -> None:
        self.tell_watchers()
        async with self._sending:
            game, online = self.game, self.online
            private = game.kind.private_fields(game)
            # By cursor, and by whether the socket is sent the private fields.
            encoded: dict[tuple[int, bool], tuple[str, str]] = {}
            for socket in tuple(sockets):
                after, socket.cursor = socket.cursor, game.last
                you = game.seats_of(socket.browser)
                is_told = bool(private) and game.turn in you
                if (key := (after, is_told)) not in encoded:
                    shared = protocol.shared_fields(
                        game, online=online, seen=self.last_seen, after=after
                    )
                    shared |= private if is_told else {}
                    encoded[key] = protocol.encode(shared), await self._moves_after(game, after)
                known, socket.rules = socket.rules, (game.rules, game.deal)
                more = None if known == socket.rules else protocol.rules_fields(game)
                await self._send(socket, protocol.encoded_update(*encoded[key], you, more))

    async def _moves_after(self, game: Record, after: int) -> str:
        """Encode each move only once, because working out its chances is slow."""
        moves, encoded_now = [], 0
        for index in range(after, game.last):
            key = index, game.moves[index].at  # A restored backup has other moves in these places.
            if key not in self._encoded_moves:
                self._encoded_moves[key] = protocol.encode(protocol.move(game, index))
                encoded_now += 1
                if encoded_now % MOVES_BETWEEN_PAUSES == 0:
                    await asyncio.sleep(0)  # Let other games move during a long catch-up.
            moves.append(self._encoded_moves[key])
        return ",".join(moves)

    async def send_to_all(self, text: str) -> None:
        async with self._sending:
            for socket in tuple(self.sockets):
                await self._send(socket, text)

    async def _send(self, socket: Socket, text: str) -> None:
        try:
            await socket.push(text)
        except Exception:
            logger.exception("A socket could not be written to")
            await self.dismiss(socket, Close.UNAVAILABLE)
