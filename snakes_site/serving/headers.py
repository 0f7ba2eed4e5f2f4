"""Validates request headers, because some of Daphne's and Django's parsers fail on hostile ones.

Twisted has already limited a request's headers to 16 KiB in all.
"""

import re
from collections.abc import Iterable
from typing import Final

# The maximum length in bytes of each header that they parse. Some parsers take quadratic time.
LIMITS: Final = {
    b"accept": 1024,
    b"content-type": 256,
    b"host": 300,
    b"origin": 300,
    b"range": 256,
    b"sec-websocket-extensions": 1024,
    b"sec-websocket-protocol": 1024,
}
_PRINTABLE: Final = re.compile(rb"[\t -~]*")
# The parameters `name*=` and `charset=` let the sender choose any of Python's codecs. Some codecs
# raise exceptions, and punycode takes quadratic time.
_CHOICE_OF_CODEC: Final = re.compile(
    rb'\*\d*\s*=|charset\s*=(?!\s*"?(utf-?8|us-ascii|iso-8859-1)"?\s*($|[;,]))', re.IGNORECASE
)


def is_well_formed(name: bytes, value: bytes) -> bool:
    if name not in LIMITS:
        return True
    if len(value) > LIMITS[name] or not _PRINTABLE.fullmatch(value):
        return False
    return name not in {b"accept", b"content-type"} or not _CHOICE_OF_CODEC.search(value)


def plain_cookies(lines: Iterable[bytes]) -> bytes:
    """Drop the cookies that contain a backslash, because Python unescapes them in quadratic time.

    Ours never contain one, but those of another site on the same host may. Refusing the request
    would lock that visitor out.
    """
    return b";".join(one for line in lines for one in line.split(b";") if b"\\" not in one)
