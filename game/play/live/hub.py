"""The registry of this process's rooms."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from functools import lru_cache, partial

from django.utils import timezone

from game.common import broadcast
from game.common.errors import RefusedError
from game.play.live import background, reconciler
from game.play.live.audience import Socket
from game.play.live.layer import Channel
from game.play.live.peers import Peers
from game.play.live.presence import Presence
from game.play.live.room import Room
from game.play.live.store import Store
from game.play.records import Record
from game.play.services.absence import LastSeen


class Hub:
    """Opens one room for each game that is in use in this process, and closes it afterwards."""

    def __init__(self, store: Store, channel: Channel) -> None:
        self.rooms: dict[str, Room] = {}
        self._store = store
        self._channel = channel
        self._peers = Peers(channel, self.rooms)
        self._last_seen: list[LastSeen] = []
        background.repeat(channel.make_calls)
        background.repeat(self._peers.listen)
        background.repeat(partial(reconciler.check_every_room, self.rooms, store))
        background.repeat(self._tidy)
        if channel.reaches_other_processes:
            background.repeat(self._peers.heartbeat)

    async def enter(self, code: str) -> Room | None:
        """Return a game's room, which stays open until `leave`. None means no such game."""
        before = self.rooms[code].game if code in self.rooms else None
        game = await self._store.load(code)  # Even for an open room: a seat may be a moment old.
        if game is None:
            return None
        room = await self._hold(game)
        try:
            await room.replace_game(game, before)
        except BaseException:
            self.let_go(room)
            raise
        return room

    async def leave(self, room: Room, socket: Socket) -> None:
        seats = room.game.seats_of(socket.browser)
        self._last_seen += [LastSeen(room.game.id, seat, timezone.now()) for seat in seats]
        try:
            await room.release(socket)
        finally:
            self.let_go(room)

    def let_go(self, room: Room) -> None:
        """Undo `enter`, for a caller that has no socket in the room."""
        room.entries -= 1
        self._close_if_unneeded(room)

    async def wake_robots(self, codes: Sequence[str]) -> None:
        """Open the room of each game in which a robot is on turn, for as long as it is needed."""
        with suppress(RefusedError):  # The database is away. Any later visit wakes them too.
            for game in await self._store.load.each(codes):
                if game and game.robot_on_turn and (room := await self.enter(game.code)):
                    self.let_go(room)

    async def presence(self, code: str) -> Presence:
        room = self.rooms.get(code)
        if room and room.audience.sockets:
            return room.audience.presence
        return await self._peers.ask_who_is_at(code)

    async def sightings(self, game: Record) -> dict[int, datetime]:
        """Return when each seat last had a game open, as far as this process knows."""
        online = (await self.presence(game.code)).online
        room = self.rooms.get(game.code)
        unsaved = {one.seat: one.at for one in self._last_seen if one.game_id == game.id}
        gone = room.audience.last_seen if room else {}
        return unsaved | gone | dict.fromkeys(online, timezone.now())

    async def seats_online(self) -> set[tuple[str, int]]:
        """Return a pair of a code and a seat for everybody who is online, in all processes."""
        here = {(code, seat) for code, room in self.rooms.items() for seat in room.audience.online}
        return here | {one for one in self._peers.remote.seats_online() if one[0] not in self.rooms}

    async def _hold(self, game: Record) -> Room:
        code = game.code
        if code not in self.rooms:
            solution = await self._store.solve(game)
            if code not in self.rooms:  # Somebody else may have opened it while we waited.
                room = self.rooms[code] = Room(game, solution, self._store, self._peers.publisher)
                # Nobody told us what happened between reading the game and subscribing.
                catch_up = partial(reconciler.check, [room], self._store)
                self._channel.subscribe(code, then=lambda: background.start(catch_up()))
        self.rooms[code].entries += 1
        return self.rooms[code]

    def _close_if_unneeded(self, room: Room) -> None:
        code = room.game.code
        if not room.is_needed and self.rooms.get(code) is room:
            room.close()
            del self.rooms[code]
            self._channel.unsubscribe(code)

    async def _tidy(self) -> None:
        """Close the rooms whose robots have finished, and store when players were last seen."""
        await asyncio.sleep(background.CHECK_SECONDS)
        for room in list(self.rooms.values()):
            self._close_if_unneeded(room)
        last_seen, self._last_seen = self._last_seen, []
        if last_seen:
            with suppress(RefusedError):  # Pages then give the time of the player's last move.
                await self._store.save_last_seen.each(last_seen)


def hub() -> Hub:
    """Return this process's hub. The first call starts it, which under Daphne is at start-up."""
    return _hub_of(asyncio.get_running_loop())


@lru_cache(maxsize=1)  # A server has one loop for life, but tests may bring another.
def _hub_of(loop: asyncio.AbstractEventLoop) -> Hub:
    broadcast.server_loop.loop = loop
    return Hub(Store(), Channel(broadcast.layer()))
