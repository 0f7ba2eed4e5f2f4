"""What the other processes say, which keeps their rooms for the same game in step with ours.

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
from game.play.live.publisher import EVERY_GAME, Publisher
from game.play.live.reconciler import reload_soon
from game.play.live.room import Room

ANSWER_SECONDS: Final = 0.1  # How long other processes get to say who is at a game.


class Peers:
    def __init__(self, channel: Channel, rooms: Mapping[str, Room]) -> None:
        self.remote = RemotePresence()
        self.publisher = Publisher(channel)
        self._channel = channel
        self._rooms = rooms
        channel.subscribe(EVERY_GAME)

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
            self.publisher.send_presence_now(room.audience for room in rooms)
            for code in self.remote.expire():
                await self._show_presence(code)
        self._channel.subscribe(EVERY_GAME)
        for code in self.remote.expire():
            await self._show_presence(code)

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
                dice, at = tuple(message["dice"]), datetime.fromisoformat(message["at"])
                await room.add_remote_move(
                    message["number"], dice, at, message["by_stand_in"], message["decision"]
                )
            case "game.reacted":
                await room.show_reaction(message["seat"], message["name"])
            case "game.who_is_there":  # The asker may have no room, so every process is told.
                self.publisher.send_presence_now([room.audience])
        if message["type"] == "game.changed" or message.get("number", 0) > room.game.last:
            reload_soon(room)

    async def _receive_presence(self, process: str, games: Message) -> None:
        for code, fields in games.items():
            is_new = self.remote.record(code, process, Presence(*fields))
            if is_new and code in self._rooms:
                self.publisher.send_presence(self._rooms[code].audience)
            await self._show_presence(code)

    async def _show_presence(self, code: str) -> None:
        if room := self._rooms.get(code):
            await room.show_remote_presence(self.remote.at(code, since=room.opened_at))
