"""One encrypted post to a push service (RFC 8030), and what its answer means."""

import json
import logging
import re
import time
from contextlib import suppress
from datetime import timedelta
from enum import Enum, auto
from functools import lru_cache
from http import HTTPStatus
from typing import TYPE_CHECKING, Final, NamedTuple
from urllib.parse import urlsplit

from django.utils.crypto import salted_hmac
from django.utils.http import parse_http_date

from game.push import keys
from game.push.endpoints import service_of
from game.push.models import Subscription
from game.push.news import Message

if TYPE_CHECKING:
    from requests import Response

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS: Final = 10
LIFE: Final = timedelta(days=1)  # Of a notice here, and again of a message at the service.
HOUR: Final = 3600
# Microsoft says "slow down" with 406, where the other services use 429.
THROTTLED: Final = (HTTPStatus.NOT_ACCEPTABLE, HTTPStatus.TOO_MANY_REQUESTS)
REASON_LENGTH: Final = 300
ANONYMOUS_SUBJECT: Final = "https://example.org"  # A reserved name, which belongs to nobody.


class Verdict(Enum):
    DONE = auto()  # Sent, or refused in a way that another try cannot mend.
    GONE = auto()
    LATER = auto()


class Answer(NamedTuple):
    verdict: Verdict
    wait_seconds: float = 0


def deliver(subscription: Subscription, message: Message) -> Answer:
    # A quarter of a second to import, which a server that never pushes is spared.
    import requests  # noqa: PLC0415

    if not service_of(subscription.endpoint):  # The list may be shorter than when it subscribed.
        return Answer(Verdict.GONE)
    try:
        with requests.Session() as session:
            session.trust_env = False  # Or a login from ~/.netrc could replace our signature.
            with session.post(
                subscription.endpoint,
                data=_encrypted(subscription, message),
                headers=_headers(subscription, message),
                timeout=TIMEOUT_SECONDS,
                allow_redirects=False,
                stream=True,  # Only the start of the body is ever read.
            ) as response:
                return _interpret(response, subscription)
    except requests.RequestException as error:
        # Only its kind: its text has the endpoint, which is the browser's secret.
        logger.warning("Push to %s failed: %s", subscription, type(error).__name__)
        return Answer(Verdict.LATER)


def _interpret(response: "Response", subscription: Subscription) -> Answer:
    status = response.status_code
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return Answer(Verdict.GONE)
    if status >= HTTPStatus.MULTIPLE_CHOICES:
        logger.warning(
            "Push to %s was answered with %d: %r", subscription, status, _reason(response)
        )
    if status in THROTTLED or status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return Answer(Verdict.LATER, _seconds_in(response.headers.get("Retry-After", "")))
    return Answer(Verdict.DONE)


def _reason(response: "Response") -> str:
    """Return the service's explanation. Microsoft puts it in a header, the others in the body."""
    reason = response.headers.get("X-WNS-Error-Description", "")
    if not reason:
        with suppress(OSError):  # The status still counts when the body cannot be read.
            reason = next(response.iter_content(REASON_LENGTH), b"").decode(errors="replace")
    # A very long word may be the secret part of the endpoint, which must stay out of the log.
    return re.sub(r"[\w%+=-]{30,}", "...", reason[:REASON_LENGTH])


def _encrypted(subscription: Subscription, message: Message) -> bytes:
    from pywebpush import WebPusher  # type: ignore[import-untyped]  # noqa: PLC0415

    browser_keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    pusher = WebPusher({"endpoint": subscription.endpoint, "keys": browser_keys})
    return bytes(pusher.encode(json.dumps(message._asdict(), ensure_ascii=False).encode())["body"])


def _headers(subscription: Subscription, message: Message) -> dict[str, str]:
    address = urlsplit(subscription.endpoint)
    audience = f"{address.scheme}://{address.netloc}"
    headers = {
        "Authorization": _signature(audience, subscription.site, int(time.time()) // HOUR),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(int(LIFE.total_seconds())),
        "Urgency": "high",  # Somebody is waiting, and a dozing phone would put off anything less.
    }
    # A service keeps only the latest undelivered message of each topic. But Google rations
    # messages that can be replaced: after a burst of 20, it delivers one every three minutes.
    if subscription.service != "google":
        headers["Topic"] = _topic(subscription, message)
    return headers


def _topic(subscription: Subscription, message: Message) -> str:
    """Name the message's series with a keyed hash, because the service can read this header."""
    series = f"{subscription.pk} {message.tag}"
    return salted_hmac("game.push.topic", series, algorithm="sha256").hexdigest()[:32]


@lru_cache(maxsize=32)
def _signature(audience: str, site: str, hour: int) -> str:
    """One serves for an hour, so that a service can remember that it has checked it."""
    from py_vapid import Vapid  # type: ignore[import-untyped]  # noqa: PLC0415

    claims = {"aud": audience, "sub": _subject(site), "exp": (hour + 12) * HOUR}
    # Its strict check turns down some valid host names.
    return str(Vapid(keys.private_key(), conf={"no-strict": True}).sign(claims)["Authorization"])


def _subject(site: str) -> str:
    """Return the URL that tells a service who is sending. Apple refuses a local one."""
    domain, _, top_level = site.rpartition(".")
    is_public = domain and top_level[:1].isalpha() and top_level not in ("local", "localhost")
    return f"https://{site}" if is_public else ANONYMOUS_SUBJECT


def _seconds_in(retry_after: str) -> float:
    with suppress(ValueError):
        return int(retry_after)
    with suppress(ValueError):
        return parse_http_date(retry_after) - time.time()
    return 0
