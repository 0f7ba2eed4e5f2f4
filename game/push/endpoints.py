"""The allowlist of push services.

A browser tells us which URL to post its messages to. Without this list, a visitor could make the
server post to any address.
"""

import re
from typing import Final

SERVICES: Final = {
    "google": r"https://(fcm\.googleapis|jmt17\.google)\.com",  # Chromium uses the second.
    "mozilla": r"https://updates\.push\.services\.mozilla\.com",
    "apple": r"https://[a-z0-9-]{1,63}\.push\.apple\.com",
    "microsoft": r"https://[a-z0-9-]{1,63}\.notify\.windows\.com",
}
_PATH: Final = r"/[A-Za-z0-9_.~%:/?=&+-]+"


def service_of(endpoint: str) -> str | None:
    """Return the name of the service that an endpoint URL belongs to, or None.

    We match the whole string instead of parsing it, so that no URL parser can later find another
    host, a port or a login in it.
    """
    known = (name for name, origin in SERVICES.items() if re.fullmatch(origin + _PATH, endpoint))
    return next(known, None)
