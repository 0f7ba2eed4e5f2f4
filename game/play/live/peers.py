"""The messages by which processes keep their rooms for the same game in step.

Any message may be lost, late or repeated. The `reconciler` makes up for that from the database.
"""

import asyncio
from collections.abc import Mapping
from datetime import datetime
from typing import Final

from game.common.broadcast import Message
from game.play.live import background
from game.play.live.layer import Channel
from game.play.live.presence import Presence, RemotePresence, now
from game.play.live.reconciler import reload_soon
from game.play.live.room import Room
from game.play.records import Mark
from game.play.services.rolls import NewMove

ANSWER_SECONDS: Final = 0.1  # How long other processes get to say who is at a game.
EVERY_GAME: Final = "all"  # This stands in for a code, and names the group of all processes.


class Peers:
    def __init__(self, channel: Channel, rooms: Mapping[str, Room]) -> None:
        self.remote = RemotePresence()
        self._channel = channel
        self._rooms = rooms
        self._unsent: dict[str, Room] = {}  # Those whose presence has changed, by code.
        channel.subscribe(EVERY_GAME)

    # Sending

    def send_move(self, code: str, move: NewMove) -> None:
        fields = {
            "number": move.number,
            "dice": move.outcome.throw.dice,
            "at": move.mark.at.isoformat(),
            "by_stand_in": move.mark.by_stand_in,
            "decision": move.decision,
        }
        self._channel.publish(code, {"type": "game.moved", **fields}, is_urgent=True)

    def send_reaction(self, code: str, seat: int, name: str) -> None:
        self._channel.publish(code, {"type": "game.reacted", "seat": seat, "name": name})

    def send_presence(self, room: Room) -> None:
        """Rooms that change together share a message, so a school that connects builds no queue."""
        if not self._unsent:
            asyncio.get_running_loop().call_soon(self._send_gathered_presence)
        self._unsent[room.game.code] = room

    def _send_gathered_presence(self) -> None:
        rooms, self._unsent = list(self._unsent.values()), {}
        self._send_presence_to_all(rooms)

    async def ask_who_is_at(self, code: str) -> Presence:
        asked_at = now()
        if self._channel.reaches_other_processes:
            self._channel.publish(code, {"type": "game.who_is_there"})
            await asyncio.sleep(ANSWER_SECONDS)
        return self.remote.at(code, since=asked_at)

    async def heartbeat(self) -> None:
        """Repeat our presence and subscriptions: a group can lapse, and a process die unheard."""
        async for rooms in background.in_shares(self._rooms):
            for room in rooms:
                self._channel.subscribe(room.game.code)
            self._send_presence_to_all(rooms)
            for code in self.remote.expire():
                await self._show_presence(code)
        self._channel.subscribe(EVERY_GAME)
        for code in self.remote.expire():
            await self._show_presence(code)

    def _send_presence_to_all(self, rooms: list[Room]) -> None:
        """One message covers many rooms, because one for each would queue ahead of the moves."""
        games = {room.game.code: room.audience.local for room in rooms}
        self._channel.publish(EVERY_GAME, {"type": "game.presence", "games": games})

    # Receiving

    async def listen(self) -> None:
        async for message in self._channel.messages():
            if message["type"] == "game.presence":
                await self._receive_presence(message["process"], message["games"])
            if room := self._rooms.get(message["code"]):
                await self._receive(room, message)
            elif message["code"] != EVERY_GAME:
                self._channel.unsubscribe(message["code"])  # An outage lost our first attempt.

    async def _receive(self, room: Room, message: Message) -> None:
        match message["type"]:
            case "game.moved":
                mark = Mark(datetime.fromisoformat(message["at"]), message["by_stand_in"])
                dice, decision = tuple(message["dice"]), message["decision"]
                await room.add_remote_move(message["number"], dice, mark, decision)
            case "game.reacted":
                await room.show_reaction(message["seat"], message["name"])
            case "game.who_is_there":  # The asker may have no room, so every process is told.
                self._send_presence_to_all([room])
        if message["type"] == "game.changed" or message.get("number", 0) > room.game.last:
            reload_soon(room)

    async def _receive_presence(self, process: str, games: Message) -> None:
        for code, fields in games.items():
            is_new = self.remote.record(code, process, Presence(*fields))
            if is_new and code in self._rooms:
                self.send_presence(self._rooms[code])
            await self._show_presence(code)

    async def _show_presence(self, code: str) -> None:
        if room := self._rooms.get(code):
            await room.show_remote_presence(self.remote.at(code, since=room.opened_at))
