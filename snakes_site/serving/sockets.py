"""Daphne's websocket protocol, adapted to send sooner and to send long messages."""

from typing import Any

from daphne import ws_protocol
from twisted.internet import tcp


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

    def sendData(self, data: bytes, *options: Any) -> None:  # noqa: N802
        """Write straight to an idle socket. Twisted would first poll it, which costs more."""
        if _is_idle(self.transport):
            sent = self.transport.writeSomeData(data)
            # After an error we pass all the data on, and Twisted handles the error itself.
            data = data[sent:] if isinstance(sent, int) else data
        if data:
            super().sendData(data, *options)


def _is_idle(transport: Any) -> bool:
    """Whether it is open, unencrypted, and has nothing waiting that must go first."""
    is_plain = isinstance(transport, tcp.Connection) and transport.connected and not transport.TLS
    return bool(is_plain and not transport.dataBuffer and not transport._tempDataLen)


def install() -> None:
    """Patch Daphne, which has no setting for its protocol class. `asgi.py` calls this."""
    ws_protocol.WebSocketFactory.protocol = GameSocket
