"""Daphne and the Python process, tuned for many sockets. docs/performance.md has the figures."""

import logging
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Final

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server

from game.play.protocol import MAX_MESSAGE_BYTES
from snakes_site.serving import collector
from snakes_site.serving.logs import log_access
from snakes_site.serving.scopes import Application

logger = logging.getLogger(__name__)

WANTED_FILES: Final = 65_536
ENOUGH_FILES: Final = 4_096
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
        super().__init__(
            application,
            endpoints=[f"{endpoint}:backlog={BACKLOG}"],
            ready_callable=ready,
            action_logger=log_access,
            ping_interval=PING_SECONDS,
            ping_timeout=PING_SECONDS,
            websocket_max_message_size=MAX_MESSAGE_BYTES,
            websocket_max_frame_size=MAX_MESSAGE_BYTES,
        )
        self._failure: OSError | None = None

    def run(self) -> None:
        _raise_open_file_limit()
        collector.install()
        # Make a thread that is rendering a page yield to the event loop after 1 ms, instead of 5.
        sys.setswitchinterval(0.001)
        super().run()
        if self._failure:
            raise CannotListenError(self._failure.strerror or self._failure)

    def listen_success(self, port: Any) -> None:
        # Answer an oversized message with close code 1009. Daphne would just drop the connection.
        self.ws_factory.failByDrop = False
        super().listen_success(port)

    def listen_error(self, failure: Any) -> None:
        self._failure = failure.value.socketError
        self.stop()


def _raise_open_file_limit() -> None:
    """Every socket is an open file, and the usual limit of 1,024 allows only about 500 games."""
    if sys.platform == "win32":
        logger.warning("On Windows a process holds about 500 sockets, enough for 200 games.")
        return
    import resource  # noqa: PLC0415  Windows has no such module.

    limit, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (WANTED_FILES, ceiling, ENOUGH_FILES):
        if 0 <= limit < wanted <= WANTED_FILES:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))
                limit = wanted
    if 0 <= limit < ENOUGH_FILES:
        logger.warning(
            "This process may open only %d files, enough for about %d games at once. "
            "Raise the hard limit (ulimit -Hn, or LimitNOFILE in systemd) for more.",
            limit,
            limit // 2 - 30,
        )
