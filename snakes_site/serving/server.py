"""Daphne and the Python process, tuned for many sockets. docs/performance.md has the figures."""

import sys
from collections.abc import Callable
from typing import Any, Final

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server

from game.play.protocol import MAX_MESSAGE_BYTES
from snakes_site.serving import collector
from snakes_site.serving.capacity import Capacity
from snakes_site.serving.logs import log_access
from snakes_site.serving.scopes import Application

BACKLOG: Final = 4_096  # Twisted's default of 50 drops connections when everybody reconnects.
# Daphne pings a socket that has been silent this long, and waits as long again for the answer.
PING_SECONDS: Final = 4


class CannotListenError(Exception):
    pass


class GameServer(Server):  # type: ignore[misc]
    def __init__(
        self, application: Application, host: str, port: int, ready: Callable[[], None]
    ) -> None:
        (endpoint,) = build_endpoint_description_strings(host=host, port=port)
        self.capacity = Capacity()
        super().__init__(
            self.capacity.guard_application(application),
            endpoints=[f"{endpoint}:backlog={BACKLOG}"],
            ready_callable=ready,
            action_logger=log_access,
            server_name="",
            ping_interval=PING_SECONDS,
            ping_timeout=PING_SECONDS,
            websocket_max_message_size=MAX_MESSAGE_BYTES,
            websocket_max_frame_size=MAX_MESSAGE_BYTES,
        )
        self._failure: OSError | None = None

    def run(self) -> None:
        collector.install()
        # Make a thread that is rendering a page yield to the event loop after 1 ms, instead of 5.
        sys.setswitchinterval(0.001)
        super().run()
        if self._failure:
            raise CannotListenError(self._failure.strerror or self._failure)

    def listen_success(self, port: Any) -> None:
        # Answer an oversized message with close code 1009. Daphne would just drop the connection.
        self.ws_factory.failByDrop = False
        self.capacity.guard_port(port)
        super().listen_success(port)

    def listen_error(self, failure: Any) -> None:
        self._failure = failure.value.socketError
        self.stop()
