"""Keeps a process within the number of sockets that its system allows.

On Windows, Daphne waits for its sockets with `select`, and the 513th would end the process.
Elsewhere each socket is an open file, and with none left the database could not be opened.
"""

import selectors
import sys
from contextlib import suppress
from typing import Any, Final

from daphne.server import reactor

from snakes_site.serving.scopes import Application, Scope

WANTED_FILES: Final = 65_536
AMPLE: Final = 4_096  # Sockets. With fewer, the host is told.
FILES_NOT_FOR_SOCKETS: Final = 128  # For the database, the static files and the solver.
SELECT_SOCKETS: Final = 500  # The limit is 512, and a few are not visitors'.
# Websockets may not take this share of the connections, so those who are in can still load pages.
SHARE_FOR_PAGES: Final = 0.16
IDLE_SECONDS: Final = 5  # A browser keeps six connections open, and Twisted would allow them 60.
RETRY_SECONDS: Final = 0.05


class Capacity:
    def __init__(self) -> None:
        self.connections = _most_connections()
        self.websockets = round(self.connections * (1 - SHARE_FOR_PAGES))
        self.is_tight = self.connections < AMPLE - FILES_NOT_FOR_SOCKETS
        self._open_websockets = 0
        self._is_crowded = False

    def guard_port(self, port: Any) -> None:
        """Stop accepting at the limit. Newcomers then wait in the system's listen queue."""
        accept = port.doRead

        def accept_if_there_is_room() -> None:
            in_use = len({*reactor.getReaders(), *reactor.getWriters()})
            self._is_crowded = in_use > self.connections / 2
            if in_use < self.connections:
                port.numberAccepts = min(port.numberAccepts, self.connections - in_use)
                accept()
            else:
                port.stopReading()
                reactor.callLater(RETRY_SECONDS, lambda: port.connected and port.startReading())

        port.doRead = accept_if_there_is_room
        if self.is_tight:
            port.factory.timeOut = IDLE_SECONDS

    def guard_application(self, application: Application) -> Application:
        async def guarded(scope: Scope, receive: Any, send: Any) -> None:
            if scope["type"] == "http":
                await application(scope, receive, _then_close(send) if self._is_crowded else send)
            elif self._open_websockets >= self.websockets:
                await receive()
                await send({"type": "websocket.close"})  # The page keeps trying.
            else:
                self._open_websockets += 1
                try:
                    await application(scope, receive, send)
                finally:
                    self._open_websockets -= 1

        return guarded


def _then_close(send: Any) -> Any:
    """Have the browser close its connection after this response, instead of keeping it idle."""

    async def sending(message: dict[str, Any]) -> None:
        if message["type"] == "http.response.start":
            message["headers"] = [*message.get("headers", []), (b"connection", b"close")]
        await send(message)

    return sending


def _most_connections() -> int:
    """This first raises the limit on open files, which is often only 1,024."""
    if sys.platform == "win32":
        return SELECT_SOCKETS
    import resource  # noqa: PLC0415  Windows has no such module.

    limit, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (WANTED_FILES, ceiling, AMPLE):
        if 0 <= limit < wanted <= WANTED_FILES:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))
                limit = wanted
    files = WANTED_FILES if limit < 0 else limit
    most = max(files - FILES_NOT_FOR_SOCKETS, files // 2)
    uses_select = issubclass(selectors.DefaultSelector, selectors.SelectSelector)
    return min(most, SELECT_SOCKETS) if uses_select else most
