"""Refuses a large HTTP body as it arrives. Daphne would read all of it before Django could."""

from typing import Any, Final

from daphne import http_protocol

MAX_BODY_BYTES: Final = 1024 * 1024
# Closing while the client is still sending would reset the connection, and lose our answer.
LINGER_SECONDS: Final = 2

_TEXT: Final = (
    "Has enviado demasiados datos (más de 1 MiB). Vuelve atrás e inténtalo con menos.\n"
    "That was too much data (over 1 MiB). Go back and try again with less.\n"
).encode()
_REFUSAL: Final = (
    b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\n"
    b"Content-Type: text/plain; charset=utf-8\r\nContent-Length: %d\r\n\r\n%b" % (len(_TEXT), _TEXT)
)


class LimitedRequest(http_protocol.WebRequest):  # type: ignore[misc]
    _received = 0
    _refused = False

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        super().gotLength(0)  # Keeps the body in memory, where Twisted might open a file.
        if length and length > MAX_BODY_BYTES:
            self.requestHeaders.removeHeader(b"expect")  # Or Twisted would say "100 Continue".
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self._received += len(data)
        if self._refused:
            return
        if self._received > MAX_BODY_BYTES:
            self._refuse()
        else:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: Any) -> None:  # noqa: N802
        if self._refused:
            self.channel.transport.loseConnection()
        else:
            super().requestReceived(*request_line)

    def _refuse(self) -> None:
        self._refused = True
        transport = self.channel.transport
        transport.write(_REFUSAL)
        self.channel.callLater(LINGER_SECONDS, transport.loseConnection)


def install() -> None:
    """Daphne has no setting for its request class, and this must hold under plain `daphne` too."""
    http_protocol.WebRequest = LimitedRequest
