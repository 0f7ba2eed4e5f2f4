"""Daphne's websocket protocol, adapted to send long messages."""

from typing import Any

from daphne import ws_protocol


class GameSocket(ws_protocol.WebSocketProtocol):  # type: ignore[misc]
    maxMessagePayloadSize: int  # noqa: N815

    def sendMessage(self, *message: Any, **options: Any) -> None:  # noqa: N802
        """Lift the size limit while sending.

        Autobahn applies one limit in both directions, but a reconnecting page may need every move
        of a long game in one message.
        """
        limit, self.maxMessagePayloadSize = self.maxMessagePayloadSize, 0
        try:
            super().sendMessage(*message, **options)
        finally:
            self.maxMessagePayloadSize = limit


def install() -> None:
    """Patch Daphne, which has no setting for its protocol class. `asgi.py` calls this."""
    ws_protocol.WebSocketFactory.protocol = GameSocket
