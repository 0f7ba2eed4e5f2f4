"""The only addresses that the server will post to: the push services of the browsers' makers."""

import re
from typing import Final

SERVICES: Final = {
    "google": r"https://(fcm\.googleapis|jmt17\.google)\.com",  # The second is plain Chromium's.
    "mozilla": r"https://updates\.push\.services\.mozilla\.com",
    "apple": r"https://[a-z0-9-]{1,63}\.push\.apple\.com",
    "microsoft": r"https://[a-z0-9-]{1,63}\.notify\.windows\.com",
}
_PATH: Final = r"/[A-Za-z0-9_.~%:/?=&+-]+"


def service_of(endpoint: str) -> str | None:
    """The whole text must match, so no parser can find another host, a port or a login in it."""
    known = (name for name, origin in SERVICES.items() if re.fullmatch(origin + _PATH, endpoint))
    return next(known, None)
