"""Posts one encrypted message to a push service (RFC 8030), and interprets the response."""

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
from game.push.messages import Message
from game.push.models import Subscription

if TYPE_CHECKING:
    from requests import Response

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS: Final = 10
# We keep an unsent notice for this long. The push service then keeps the message as long again.
TIME_TO_LIVE: Final = timedelta(days=1)
HOUR: Final = 3600
# Microsoft says "slow down" with 406, where the other services use 429.
THROTTLED: Final = (HTTPStatus.NOT_ACCEPTABLE, HTTPStatus.TOO_MANY_REQUESTS)
REASON_LENGTH: Final = 300
ANONYMOUS_SUBJECT: Final = "https://example.org"  # A reserved name, which belongs to nobody.


class Outcome(Enum):
    DONE = auto()  # The message was accepted, or refused in a way that a retry would not fix.
    GONE = auto()  # The subscription no longer exists.
    RETRY = auto()  # The service is busy, or cannot be reached.


class Result(NamedTuple):
    outcome: Outcome
    retry_after: float = 0  # The seconds that the service asked us to wait.


def deliver(subscription: Subscription, message: Message) -> Result:
    # The push libraries take a quarter of a second to import, so we import them on first use.
    import requests  # noqa: PLC0415

    # An upgrade may have taken this service off the allowlist since the browser subscribed.
    if not service_of(subscription.endpoint):
        return Result(Outcome.GONE)
    try:
        with requests.Session() as session:
            session.trust_env = False  # A login in ~/.netrc would replace our Authorization header.
            with session.post(
                subscription.endpoint,
                data=_encrypt(subscription, message),
                headers=_headers(subscription, message),
                timeout=TIMEOUT_SECONDS,
                allow_redirects=False,
                stream=True,  # Only the start of the body is ever read.
            ) as response:
                return _interpret(response, subscription)
    except requests.RequestException as error:
        # We log only the error's class, because its text contains the secret endpoint.
        logger.warning("Push to %s failed: %s", subscription, type(error).__name__)
        return Result(Outcome.RETRY)


def _interpret(response: "Response", subscription: Subscription) -> Result:
    status = response.status_code
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return Result(Outcome.GONE)
    if status >= HTTPStatus.MULTIPLE_CHOICES:
        logger.warning(
            "Push to %s was answered with %d: %r", subscription, status, _reason(response)
        )
    if status in THROTTLED or status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return Result(Outcome.RETRY, _parse_retry_after(response.headers.get("Retry-After", "")))
    return Result(Outcome.DONE)


def _reason(response: "Response") -> str:
    """Return the service's explanation. Microsoft puts it in a header, the others in the body."""
    reason = response.headers.get("X-WNS-Error-Description", "")
    if not reason:
        with suppress(OSError):  # The status still counts when the body cannot be read.
            reason = next(response.iter_content(REASON_LENGTH), b"").decode(errors="replace")
    # A very long word may be the secret part of the endpoint, which must stay out of the log.
    return re.sub(r"[\w%+=-]{30,}", "...", reason[:REASON_LENGTH])


def _encrypt(subscription: Subscription, message: Message) -> bytes:
    from pywebpush import WebPusher  # type: ignore[import-untyped]  # noqa: PLC0415

    browser_keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    pusher = WebPusher({"endpoint": subscription.endpoint, "keys": browser_keys})
    return bytes(pusher.encode(json.dumps(message._asdict(), ensure_ascii=False).encode())["body"])


def _headers(subscription: Subscription, message: Message) -> dict[str, str]:
    address = urlsplit(subscription.endpoint)
    audience = f"{address.scheme}://{address.netloc}"
    headers = {
        "Authorization": _authorization(audience, subscription.site, int(time.time()) // HOUR),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(int(TIME_TO_LIVE.total_seconds())),
        # Another player is waiting, and a sleeping phone would delay a less urgent message.
        "Urgency": "high",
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
def _authorization(audience: str, site: str, hour: int) -> str:
    """Sign a VAPID token (RFC 8292). We reuse it for an hour, so a service can cache its check."""
    from py_vapid import Vapid  # type: ignore[import-untyped]  # noqa: PLC0415

    claims = {"aud": audience, "sub": _subject(site), "exp": (hour + 12) * HOUR}
    # py_vapid's strict check turns down some valid host names.
    return str(Vapid(keys.private_key(), conf={"no-strict": True}).sign(claims)["Authorization"])


def _subject(site: str) -> str:
    """Return the URL that tells a service who is sending. Apple refuses a local one."""
    domain, _, top_level = site.rpartition(".")
    is_public = domain and top_level[:1].isalpha() and top_level not in ("local", "localhost")
    return f"https://{site}" if is_public else ANONYMOUS_SUBJECT


def _parse_retry_after(retry_after: str) -> float:
    """Return the seconds to wait. The header holds either a number of seconds or a date."""
    with suppress(ValueError):
        return int(retry_after)
    with suppress(ValueError):
        return parse_http_date(retry_after) - time.time()
    return 0
