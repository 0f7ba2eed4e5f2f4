"""The game's websocket: it reads frames, enforces limits, and leaves the rest to its room."""

from channels.db import database_sync_to_async
from django import db

from game.common.codes import read_code
from game.common.errors import RefusedError
from game.common.identity import browser_in
from game.core.rules import Rules
from game.play import protocol, supervision
from game.play.history import Json
from game.play.live.hub import hub
from game.play.live.lean_consumer import LeanConsumer
from game.play.live.room import Room
from game.play.protocol import Close
from game.play.records import Record


class GameConsumer(LeanConsumer):
    def __init__(self) -> None:
        super().__init__()
        self.browser: str | None = None
        self.cursor = 0
        self.rules: tuple[Rules, Json] | None = None
        self.in_view = True
        self.shown: int | None = None
        self._room: Room | None = None

    async def connect(self) -> None:
        await self.accept()  # A browser only sees the close code of a socket that was accepted.
        self.browser = browser_in(self.scope["cookies"])
        self.cursor = protocol.read_cursor(self.scope["query_string"])
        code = read_code(self.scope["url_route"]["kwargs"].get("code", ""))
        try:
            self._room = await hub().enter(code or "")
            # Whatever fails from here on, `disconnect` undoes it.
            if self._room and await self._may_see(self._room.game):
                await self._room.admit(self)
            else:
                await self.dismiss(Close.NO_SUCH_GAME)
        except (RefusedError, db.Error):
            await self.dismiss(Close.UNAVAILABLE)

    async def _may_see(self, game: Record) -> bool:
        if supervision.is_open_to(game, self.browser):
            return True
        return bool(await database_sync_to_async(supervision.may_see)(game, self.scope["cookies"]))

    async def disconnect(self, code: int) -> None:
        room, self._room = self._room, None
        if room:
            await hub().leave(room, self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._room is None or self._dismissed:
            return
        try:
            match protocol.read_message(text_data):
                case protocol.RollRequest(after, choice):
                    await self._room.roll(self.browser, after, choice)
                    return
                case protocol.Reaction(name):
                    await self._room.react(self.browser, name)
                case protocol.Watching(shown):
                    is_progress = (self.shown or 0) < (shown or 0) <= self.cursor
                    self._room.watch(self, shown)
                    if is_progress:
                        return
                case protocol.Ping():
                    await self.push(protocol.PONG)
        except RefusedError as refusal:
            await self.push(protocol.error(refusal.reason))
        await self.count_idle_message()
