"""One open game: it makes the moves, and keeps up with the database and other processes."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Final

from game import protocol
from game.broadcast import Message
from game.core.odds import Odds
from game.errors import Reason, RefusedError
from game.live.audience import Audience, Socket
from game.live.presence import Report
from game.live.robots import Robots
from game.live.store import Store
from game.models import Status
from game.protocol import Close
from game.records import Mark, Record
from game.services import rolls
from game.signals import Occasion, players_wanted

logger = logging.getLogger(__name__)

REACTIONS_IN_A_ROW: Final = 3
REACTION_SECONDS: Final = 6


class Room:
    def __init__(
        self, game: Record, odds: Odds, store: Store, publish: Callable[[str, Message], None]
    ) -> None:
        self.audience = Audience(game, odds)
        self.guests = 0  # Sockets and views that hold it open.
        self._is_deleted = False
        self._store = store
        self._publish = publish
        self._robots = Robots()
        self._rolling = asyncio.Lock()
        self._reactions: dict[int, deque[float]] = {}
        self._robots.wake(self)

    @property
    def game(self) -> Record:
        return self.audience.game

    @property
    def is_needed(self) -> bool:
        """A room outlasts its pages while robots have throws to make."""
        return self.guests > 0 or bool(self.game.robot_on_turn and not self._is_deleted)

    def close(self) -> None:
        self._robots.rest()

    # Coming and going

    async def admit(self, socket: Socket) -> None:
        await self.audience.admit(socket)
        self._report()

    async def release(self, socket: Socket) -> None:
        self.audience.remove(socket)
        await self.audience.show_presence()
        self._report()
        self._robots.wake(self)

    def watch(self, socket: Socket, shown: int | None) -> None:
        before = socket.in_view, socket.shown is not None
        socket.in_view, socket.shown = shown is not None, shown
        if before != (socket.in_view, socket.in_view):
            self.audience.recount()
            self._report()
        self._robots.wake(self)

    @property
    def pages_are_ready(self) -> bool | None:
        """Spectators do not set the pace while a player or the table does."""
        game = self.game
        pages = [one for one in self.audience.sockets if one.shown is not None]
        own = [one for one in pages if game.seats_of(one.browser) or game.is_table(one.browser)]
        if not pages:
            return False if self.audience.presence.is_paced_elsewhere else None
        return all((page.shown or 0) >= game.last for page in own or pages)

    # Moves

    async def roll(self, browser: str | None, after: int) -> None:
        async with self._rolling:
            if self.game.seats_of(browser) and (
                after > self.game.last or self.game.status is Status.WAITING
            ):
                await self.reload()  # The client may know something that we missed.
            await self._move(self.game.seats_of(browser), after, by_stand_in=False)
            own = (seat for seat in self.game.seats if browser in seat.browsers)
            if browser and any(seat.has_stand_in for seat in own):  # Whoever rolls is back.
                with suppress(RefusedError):  # The move stands all the same.
                    await self._store.come_back((self.game, browser))
                    await self.reload()

    async def roll_for_robot(self, seat: int, after: int) -> None:
        async with self._rolling:
            if self.game.robot_on_turn == seat:  # Unless its player has come back meanwhile.
                await self._move([seat], after, not self.game.seats[seat - 1].is_computer)

    async def _move(self, seats: Collection[int], after: int, by_stand_in: bool) -> None:
        """The one path of a move, for people and robots: throw, commit, then push."""
        roll = rolls.make_move(game=self.game, seats=seats, after=after, by_stand_in=by_stand_in)
        mark = roll.mark
        if not await self._store.save(roll):
            await self.reload()
            raise RefusedError(Reason.STALE)
        if self.game.last == after:  # Or a reload has brought it already.
            await self._show(self.game.after(roll.outcome, mark))
        code, (state, throw) = self.game.code, roll.outcome
        news = {
            "number": roll.number,
            "dice": throw.dice,
            "mark": [mark.at.isoformat(), by_stand_in],
        }
        self._publish(code, {"type": "game.moved", **news})
        if state.winner:
            logger.info("Game %s won by seat %d", code, state.winner)
        elif state.turn not in self.audience.attendance.in_view and not self.game.robot_on_turn:
            players_wanted.send(None, code=code, seats=[state.turn], occasion=Occasion.TURN)

    async def react(self, browser: str | None, name: str) -> None:
        seats = self.game.seats_of(browser)
        if not seats:
            raise RefusedError(Reason.NOT_SEATED)
        if not self._may_react(seats[0]):
            raise RefusedError(Reason.TOO_FAST)
        await self.audience.tell(protocol.reaction(seats[0], name))
        self._publish(self.game.code, {"type": "game.reacted", "seat": seats[0], "name": name})

    def _may_react(self, seat: int) -> bool:
        times = self._reactions.setdefault(seat, deque(maxlen=REACTIONS_IN_A_ROW))
        now = asyncio.get_running_loop().time()
        if len(times) == times.maxlen and now - times[0] < REACTION_SECONDS:
            return False
        times.append(now)
        return True

    # Keeping up with the database and with other processes

    async def reload(self) -> None:
        before = self.game
        await self.adopt(await self._store.load(before.code), before)

    async def adopt(self, game: Record | None, before: Record | None) -> None:
        """Take a record, or None for a deleted game. We held `before` when it was asked for."""
        self._is_deleted = game is None
        if game is None:
            self._robots.rest()
            for socket in tuple(self.audience.sockets):
                await self.audience.dismiss(socket, Close.NO_SUCH_GAME)
            return
        # Fewer moves than before means a restored database, and the database has the truth.
        if (before.last if before else 0) <= game.last < self.game.last:
            game = replace(game, history=self.game.history, marks=self.game.marks)
        if game == self.game:
            self.audience.game = game  # Its stamp may be newer all the same.
        else:
            await self._show(game)

    async def hear(self, message: Message) -> None:
        """Take a broadcast, which may be late, early or repeated."""
        game = self.game
        match message:
            # Only the very next move counts. A reload brings, or has brought, any other.
            case {"type": "game.moved", "number": number, "dice": dice, "mark": [at, stand_in]}:
                if number == game.last + 1 and game.status is Status.PLAYING:
                    outcome = game.rules.advance(game.state, tuple(dice))
                    await self._show(
                        game.after(outcome, Mark(datetime.fromisoformat(at), stand_in))
                    )
            case {"type": "game.reacted", "seat": seat, "name": name}:
                if self._may_react(seat):
                    await self.audience.tell(protocol.reaction(seat, name))
            case {"type": "game.presence", "process": process, "report": report}:
                await self.hear_report(process, Report(*report))
            case {"type": "game.who_is_there"}:
                self._report()

    async def hear_report(self, process: str, report: Report) -> None:
        if self.audience.presence.hear(process, report):
            self._report()
        await self.audience.show_presence()

    def is_behind(self, message: Message) -> bool:
        number: int = message.get("number", 0)
        return message["type"] == "game.changed" or number > self.game.last

    def _report(self) -> None:
        report = {"report": self.audience.presence.here, "number": self.game.last}
        self._publish(self.game.code, {"type": "game.presence", **report})

    async def _show(self, game: Record) -> None:
        reseated, self.audience.game = game.seats is not self.game.seats, game
        if reseated and self.audience.recount():
            self._report()
        await self.audience.update(self.audience.sockets)
        self._robots.wake(self)
