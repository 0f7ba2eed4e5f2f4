"""What a request's headers must be like, before parsers that trust them read them.

Twisted has already held them to 16 KiB in all.
"""

import re
from collections.abc import Iterable
from typing import Final

# The most bytes in each header that Daphne or Django takes apart. Some take quadratic time.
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
# Both let the sender pick any of Python's codecs. Some raise, and punycode is quadratic.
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
    """Python undoes escapes in quadratic time. Ours have none, but another site's on this host may.

    So those cookies are left out, where refusing them would lock their owner out.
    """
    return b";".join(one for line in lines for one in line.split(b";") if b"\\" not in one)
