"""One open game. It holds the latest record, makes the moves, and has them sent to its pages."""

import asyncio
import logging
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from game.common.errors import RefusedError
from game.core.rules import Dice
from game.models import Status
from game.play import protocol
from game.play.history import Json, Played
from game.play.kinds import Choice
from game.play.live.audience import Audience, Socket
from game.play.live.presence import Presence, now
from game.play.live.publisher import Publisher
from game.play.live.reactions import ReactionLimit
from game.play.live.robots import Robots
from game.play.live.store import Store
from game.play.protocol import Close
from game.play.records import Record
from game.play.refusals import ErrorCode
from game.play.services import rolls
from game.play.signals import Occasion, players_wanted

logger = logging.getLogger(__name__)


class Room:
    def __init__(self, game: Record, solution: object, store: Store, publisher: Publisher) -> None:
        self.audience = Audience(game)
        self._solution = solution  # Holding it keeps it in the cache of solved boards.
        self.opened_at = now()
        self.entries = 0  # How many callers have entered through the hub and not yet left.
        self.is_deleted = False
        self._store = store
        self._publisher = publisher
        self._robots = Robots()
        self._reaction_limit = ReactionLimit()
        self._moving = asyncio.Lock()
        self._wake_robots()

    @property
    def game(self) -> Record:
        return self.audience.game

    @property
    def is_needed(self) -> bool:
        """A room outlasts its pages while robots have throws to make."""
        return self.entries > 0 or bool(self.game.robot_on_turn and not self.is_deleted)

    def close(self) -> None:
        self._robots.stop()

    def _wake_robots(self) -> None:
        self._robots.wake(self.audience, self._roll_for_robot)

    # Sockets

    async def admit(self, socket: Socket) -> None:
        await self.audience.admit(socket)
        self._publisher.send_presence(self.audience)

    async def release(self, socket: Socket) -> None:
        self.audience.remove(socket)
        await self.audience.show_presence()
        self._publisher.send_presence(self.audience)
        self._wake_robots()

    def watch(self, socket: Socket, shown: int | None) -> None:
        """Note how many moves a page has shown, or with None that the page is hidden."""
        before = socket.in_view, socket.shown is not None
        socket.in_view, socket.shown = shown is not None, shown
        if before != (socket.in_view, socket.shown is not None):
            self.audience.recount()
            self._publisher.send_presence(self.audience)
        self._wake_robots()

    async def react(self, browser: str | None, name: str) -> None:
        seats = self.game.seats_of(browser)
        if not seats:
            raise RefusedError(ErrorCode.NOT_SEATED)
        if not await self.show_reaction(seats[0], name):
            raise RefusedError(ErrorCode.TOO_FAST)
        self._publisher.send_reaction(self.game.code, seats[0], name)

    async def show_reaction(self, seat: int, name: str) -> bool:
        """Return False, and show nothing, if that seat is reacting too often."""
        if is_allowed := self._reaction_limit.allows(seat):
            await self.audience.send_to_all(protocol.reaction(seat, name))
        return is_allowed

    async def show_remote_presence(self, presence: Presence) -> None:
        self.audience.remote = presence
        await self.audience.show_presence()

    # Moves

    async def roll(self, browser: str | None, after: int, choice: Choice) -> None:
        async with self._moving:
            game = self.game
            is_stopped = game.hold or game.status is Status.WAITING
            if game.seats_of(browser) and (after > game.last or is_stopped):
                await self.reload()  # The client may know something that we missed.
            await self._move(self.game.seats_of(browser), after, choice, by_stand_in=False)
            own = [seat for seat in self.game.seats if browser in seat.browsers]
            if game.is_supervised:  # The teacher may have called Robot for one of those who share.
                own = [seat for seat in own if seat.number == self.game.moves[after].throw.seat]
            if browser and any(seat.has_stand_in for seat in own):  # Whoever rolls is back.
                with suppress(RefusedError):  # The move stands even if this fails.
                    await self._store.come_back((self.game, browser))
                    await self.reload()

    async def _roll_for_robot(self, seat: int, after: int) -> None:
        async with self._moving:
            game = self.game
            if game.robot_on_turn == seat:  # Its player may have come back meanwhile.
                by_stand_in = not game.seats[seat - 1].is_computer
                await self._move([seat], after, game.kind.robot_choice(game), by_stand_in)

    async def _move(
        self, seats: Collection[int], after: int, choice: Choice, by_stand_in: bool
    ) -> None:
        """The one path of a move, for people and robots: throw, commit, then push."""
        move = rolls.make_move(
            game=self.game, seats=seats, after=after, choice=choice, by_stand_in=by_stand_in
        )
        if not await self._store.save(move):
            await self.reload()
            raise RefusedError(rolls.REASON_FOR_HOLD.get(self.game.hold, ErrorCode.STALE))
        if self.game.last == after:  # Otherwise a reload has brought the move already.
            await self._show(self.game.after(move.played))
        code, state = self.game.code, move.played.state
        self._publisher.send_move(code, move)
        if state.winner:
            logger.info("Game %s won by seat %d", code, state.winner)
        elif state.turn not in self.audience.presence.in_view and not self.game.robot_on_turn:
            players_wanted.send(None, code=code, seats=[state.turn], occasion=Occasion.TURN)

    async def add_remote_move(
        self, number: int, dice: Dice, at: datetime, by_stand_in: bool, decision: Json
    ) -> None:
        """Show a move that another process stored. Any but the very next is left to `reload`."""
        game = self.game
        if number == game.last + 1 and game.status is Status.PLAYING:
            outcome = game.rules.advance(game.state, dice)
            await self._show(game.after(Played(*outcome, at, by_stand_in, decision)))

    # Reading the game again

    async def reload(self) -> None:
        before = self.game
        await self.replace_game(await self._store.load(before.code), before)

    async def replace_game(self, game: Record | None, before: Record | None) -> None:
        """Take a freshly loaded record, or None if the game was deleted.

        `before` is the record that this room held when the loading began.
        """
        self.is_deleted = game is None
        if game is None:
            self._robots.stop()
            self.audience.tell_watchers()
            for socket in tuple(self.audience.sockets):
                await self.audience.dismiss(socket, Close.NO_SUCH_GAME)
            return
        if game.is_supervised:
            await self._dismiss_former_players(game)
        # Moves that were made during the loading are kept. But if the record has even fewer
        # moves than `before`, the database was restored from a backup, and the database wins.
        if (before.last if before else 0) <= game.last < self.game.last:
            game = replace(game, moves=self.game.moves)
        if game == self.game:
            self.audience.game = game  # There is nothing to show, but its stamp may be newer.
        else:
            await self._show(game)

    async def _dismiss_former_players(self, game: Record) -> None:
        """Somebody who has lost their seat in a class may not stay on to watch."""
        for socket in tuple(self.audience.sockets):
            if self.game.seats_of(socket.browser) and not game.seats_of(socket.browser):
                await self.audience.dismiss(socket, Close.NO_SUCH_GAME)

    async def _show(self, game: Record) -> None:
        seats_may_differ = game.seats is not self.game.seats
        self.audience.game = game
        if seats_may_differ and self.audience.recount():
            self._publisher.send_presence(self.audience)
        await self.audience.send_update(self.audience.sockets)
        self._wake_robots()
