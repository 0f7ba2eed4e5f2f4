"""Daphne's websocket protocol, with its size limit on what it receives alone."""

from typing import Any

from daphne import ws_protocol


class GameSocket(ws_protocol.WebSocketProtocol):  # type: ignore[misc]
    maxMessagePayloadSize: int  # noqa: N815

    def sendMessage(self, *message: Any, **options: Any) -> None:  # noqa: N802
        """Autobahn has one limit for both directions, but a catch-up is as long as its game."""
        limit, self.maxMessagePayloadSize = self.maxMessagePayloadSize, 0
        try:
            super().sendMessage(*message, **options)
        finally:
            self.maxMessagePayloadSize = limit


def install() -> None:
    """Daphne has no setting for its protocol class, and this must hold under plain `daphne` too."""
    ws_protocol.WebSocketFactory.protocol = GameSocket
