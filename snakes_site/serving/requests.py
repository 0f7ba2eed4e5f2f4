"""Refuses a malformed or oversized request as it arrives.

Daphne would otherwise crash on some headers, and read a whole body into memory before Django's
size limit applies.
"""

from http import HTTPStatus
from typing import Any, Final

from daphne import http_protocol
from django.http import HttpRequest, parse_cookie
from django.utils import translation
from django.utils.http import parse_header_parameters
from django.utils.translation import gettext, gettext_noop

from snakes_site.serving import headers

MAX_BODY_BYTES: Final = 1024 * 1024
# A workbook is compressed, so its questions are much larger when they come back edited.
LARGER_BODIES: Final = {b"/questions/sheet/save/": 8 * MAX_BODY_BYTES}
MAX_PART_PARAMETERS: Final = 10_000  # A browser sends one for each field.
MAX_PARTS: Final = 2000  # Django refuses a form with half as many fields.
# How long to wait before closing. Closing while the client is still sending would reset the
# connection, and the client would never see our response.
LINGER_SECONDS: Final = 2

TOO_LARGE: Final = gettext_noop(
    "That was too much data (over 1 MiB). Go back and try again with less."
)
MALFORMED: Final = gettext_noop("The %(name)s header is too long or malformed.")


class GuardedRequest(http_protocol.WebRequest):  # type: ignore[misc]
    _received = 0
    _limit = MAX_BODY_BYTES
    _refused = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Django parses forms. Twisted would parse each one too, and block the event loop to do it.
        super().__init__(*args, **kwargs | {"parsePOSTFormSubmission": False})

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        """Twisted calls this once it has all the headers."""
        super().gotLength(0)  # For a large or unknown length, Twisted would open a temporary file.
        # The request itself is given its path only after the whole body.
        self._limit = LARGER_BODIES.get(self.channel._path, MAX_BODY_BYTES)
        if length and length > self._limit:
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, TOO_LARGE)
        elif name := self._malformed_header():
            self._refuse(HTTPStatus.BAD_REQUEST, MALFORMED, name=name)

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self._received += len(data)
        if self._refused:
            return
        if self._received > self._limit:
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, TOO_LARGE)
        else:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: Any) -> None:  # noqa: N802
        if not self._refused and self._has_too_many_parameters():
            self._refuse(HTTPStatus.BAD_REQUEST, MALFORMED, name="Content-Disposition")
        if self._refused:
            self.channel.transport.loseConnection()
            return
        # With this header, any client could change the prefix of the URLs that Django builds.
        self.requestHeaders.removeHeader(b"daphne-root-path")
        if cookies := self.requestHeaders.getRawHeaders(b"cookie"):
            self.requestHeaders.setRawHeaders(b"cookie", [headers.plain_cookies(cookies)])
        super().requestReceived(*request_line)
        if self.transport is None and not self.finished:  # Daphne has passed it to a websocket.
            self._detach_from_connection()

    def _detach_from_connection(self) -> None:
        """Otherwise the websocket keeps this request alive, in a reference cycle."""
        self.channel.transport.unregisterProducer()
        self.channel.requests.clear()

    def _malformed_header(self) -> str:
        for name, values in self.requestHeaders.getAllRawHeaders():
            if not headers.is_well_formed(name.lower(), b",".join(values)):
                return str(name.decode())
        return ""

    def _has_too_many_parameters(self) -> bool:
        """Django scans a multipart part's header again at each semicolon, in quadratic time.

        Semicolons in a part's content cost nothing, and a Spanish CSV file is full of them.
        """
        content_type = b",".join(self.requestHeaders.getRawHeaders(b"content-type", []))
        if b"multipart/" not in content_type.lower():
            return False
        boundary = parse_header_parameters(content_type.decode())[1].get("boundary", "")
        parts = self.content.getvalue().split(f"--{boundary}".encode(), MAX_PARTS)
        # The last piece may hold many more parts, so every semicolon in it is counted.
        heads = [part.partition(b"\r\n\r\n")[0] for part in parts[:-1]] + parts[-1:]
        return sum(head.count(b";") for head in heads) > MAX_PART_PARAMETERS

    def _language(self) -> str:
        """Django never sees a refused request, so we give it the two headers that it would use."""
        cookies = headers.plain_cookies(self.requestHeaders.getRawHeaders(b"cookie", []))
        accepted = self.getHeader(b"accept-language") or b""
        request = HttpRequest()
        request.COOKIES = parse_cookie(cookies.decode("latin-1"))
        request.META["HTTP_ACCEPT_LANGUAGE"] = accepted.decode("latin-1")
        return translation.get_language_from_request(request)

    def _refuse(self, status: HTTPStatus, message: str, **facts: str) -> None:
        self._refused = True
        with translation.override(self._language()):
            text = f"{gettext(message) % facts}\n"
        self.requestHeaders.removeHeader(b"expect")  # Or Twisted would say "100 Continue".
        transport = self.channel.transport
        transport.write(
            f"HTTP/1.1 {status.value} {status.phrase}\r\nConnection: close\r\n"
            "Content-Type: text/plain; charset=utf-8\r\n"
            f"Content-Length: {len(text.encode())}\r\n\r\n{text}".encode()
        )
        self.channel.callLater(LINGER_SECONDS, transport.loseConnection)


def install() -> None:
    """Patch Daphne, which has no setting for its request class. `asgi.py` calls this."""
    http_protocol.WebRequest = GuardedRequest
