"""A class's websocket. It only listens: whatever the teacher does is a form."""

from game.classes.live.feeds import feeds
from game.common.codes import read_code
from game.common.errors import RefusedError
from game.common.identity import browser_in
from game.play import protocol
from game.play.live.lean_consumer import LeanConsumer
from game.play.protocol import Close
from game.play.refusals import ErrorCode


class ClassConsumer(LeanConsumer):
    def __init__(self) -> None:
        super().__init__()
        self.browser: str | None = None
        self.last_sent = ""
        self._code: str | None = None

    async def connect(self) -> None:
        await self.accept()  # A browser only sees the close code of a socket that was accepted.
        self.browser = browser_in(self.scope["cookies"])
        self._code = read_code(self.scope["url_route"]["kwargs"]["code"])
        if self._code is None:
            await self.dismiss(Close.NO_SUCH_GAME)
            return
        try:
            await feeds().enter(self._code, self)
        except RefusedError:
            await self.dismiss(Close.UNAVAILABLE)

    async def disconnect(self, code: int) -> None:
        if self._code:
            await feeds().leave(self._code, self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            is_ping = isinstance(protocol.read_message(text_data), protocol.Ping)
        except RefusedError:
            is_ping = False
        await self.push(protocol.PONG if is_ping else protocol.error(ErrorCode.BAD_MESSAGE))
        await self.count_idle_message()
