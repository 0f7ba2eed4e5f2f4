"""Daphne's websocket protocol: it sends anything at once, and leaves no garbage."""

from typing import Any

from daphne import ws_protocol
from twisted.internet import tcp


class GameSocket(ws_protocol.WebSocketProtocol):  # type: ignore[misc]
    maxMessagePayloadSize: int  # noqa: N815

    def sendMessage(self, *message: Any, **options: Any) -> None:  # noqa: N802
        """Autobahn has one limit for both directions, but a catch-up is as long as its game."""
        limit, self.maxMessagePayloadSize = self.maxMessagePayloadSize, 0
        try:
            super().sendMessage(*message, **options)
        finally:
            self.maxMessagePayloadSize = limit

    def sendData(self, data: bytes, *options: Any) -> None:  # noqa: N802
        """Twisted first waits to hear that the socket has room, which costs more than writing."""
        if _is_idle(self.transport):
            sent = self.transport.writeSomeData(data)
            data = data[sent:] if isinstance(sent, int) else data  # Twisted meets an error again.
        if data:
            super().sendData(data, *options)

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        self._dataReceived(data)  # Autobahn first colours a line for a log that is off.

    def connectionLost(self, reason: Any) -> None:  # noqa: N802
        super().connectionLost(reason)
        del self.is_closed  # It holds this socket, which would then wait for a full collection.


def _is_idle(transport: Any) -> bool:
    """Whether it is open, unencrypted, and has nothing waiting that must go first."""
    is_plain = isinstance(transport, tcp.Connection) and transport.connected and not transport.TLS
    return bool(is_plain and not transport.dataBuffer and not transport._tempDataLen)


def install() -> None:
    """Daphne has no setting for its protocol class, and this must hold under plain `daphne` too."""
    ws_protocol.WebSocketFactory.protocol = GameSocket
