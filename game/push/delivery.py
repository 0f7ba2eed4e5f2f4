"""One encrypted post to a push service (RFC 8030), and what its answer means."""

import json
import logging
import time
from contextlib import suppress
from datetime import timedelta
from enum import Enum, auto
from functools import lru_cache
from http import HTTPStatus
from typing import Final, NamedTuple
from urllib.parse import urlsplit

from django.utils.crypto import salted_hmac
from django.utils.http import parse_http_date

from game.push import keys
from game.push.endpoints import service_of
from game.push.models import Subscription
from game.push.news import Message

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS: Final = 10
LIFE: Final = timedelta(days=1)  # Of a notice here, and again of a message at the service.
HOUR: Final = 3600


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
                stream=True,  # The body is of no use, however long it is.
            ) as response:
                status, retry_after = response.status_code, response.headers.get("Retry-After", "")
    except requests.RequestException as error:
        # Only its kind: its text has the endpoint, which is the browser's secret.
        logger.warning("Push to %s failed: %s", subscription, type(error).__name__)
        return Answer(Verdict.LATER)
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return Answer(Verdict.GONE)
    if status >= HTTPStatus.MULTIPLE_CHOICES:
        logger.warning("Push to %s was answered with %d", subscription, status)
    if status == HTTPStatus.TOO_MANY_REQUESTS or status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return Answer(Verdict.LATER, _seconds_in(retry_after))
    return Answer(Verdict.DONE)


def _encrypted(subscription: Subscription, message: Message) -> bytes:
    from pywebpush import WebPusher  # type: ignore[import-untyped]  # noqa: PLC0415

    browser_keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    pusher = WebPusher({"endpoint": subscription.endpoint, "keys": browser_keys})
    return bytes(pusher.encode(json.dumps(message._asdict(), ensure_ascii=False).encode())["body"])


def _headers(subscription: Subscription, message: Message) -> dict[str, str]:
    address = urlsplit(subscription.endpoint)
    audience = f"{address.scheme}://{address.netloc}"
    # The service keeps only a topic's latest message. It can read this, so it is a keyed hash.
    topic = salted_hmac("game.push.topic", f"{subscription.pk} {message.tag}", algorithm="sha256")
    return {
        "Authorization": _signature(audience, subscription.site, int(time.time()) // HOUR),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(int(LIFE.total_seconds())),
        "Topic": topic.hexdigest()[:32],
        "Urgency": "high",  # Somebody is waiting, and a dozing phone would put off anything less.
    }


@lru_cache(maxsize=32)
def _signature(audience: str, site: str, hour: int) -> str:
    """One serves for an hour, so that a service can remember that it has checked it."""
    from py_vapid import Vapid  # type: ignore[import-untyped]  # noqa: PLC0415

    claims = {"aud": audience, "sub": f"https://{site}", "exp": (hour + 12) * HOUR}
    # Its strict check turns down good host names, such as those of one word.
    return str(Vapid(keys.private_key(), conf={"no-strict": True}).sign(claims)["Authorization"])


def _seconds_in(retry_after: str) -> float:
    with suppress(ValueError):
        return int(retry_after)
    with suppress(ValueError):
        return parse_http_date(retry_after) - time.time()
    return 0
