"""Error pages for requests that fail because of a proxy or a setting.

Each tells the host what to change, on the page and in the log.
"""

import logging
from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import REASON_BAD_ORIGIN, REASON_NO_REFERER
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.common import problems

logger = logging.getLogger(__name__)

HIDDEN_ORIGIN = gettext_noop(
    "The browser hid where the form came from. If you host this game, stop your proxy from adding "
    "“Referrer-Policy: no-referrer”. The game sets its own policy."
)
HIDDEN_HTTPS = gettext_noop(
    "You came by HTTPS, but a proxy did not tell the game so. If you host this game, set "
    "SNAKES_PUBLIC_URL to %(origin)s."
)
OTHER_ORIGIN = gettext_noop(
    "The form came from %(origin)s, but the game was reached as %(own)s. A proxy may have changed "
    "the name or dropped the port. If you host this game, set SNAKES_PUBLIC_URL to the address "
    "that players use."
)
NOT_THE_PUBLIC_URL = gettext_noop(
    "This game is at %(public)s, and the request named %(asked)s. If you host this game, correct "
    "SNAKES_PUBLIC_URL, or have your proxy pass the Host header on."
)
UNDERSCORE = gettext_noop(
    "The name %(asked)s has an underscore, which a web address may not have. Use the server's IP "
    "address, or a name without one. A proxy must pass the Host header on."
)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    origin, own = request.headers.get("Origin", ""), f"{request.scheme}://{request.get_host()}"
    is_foreign = request.headers.get("Sec-Fetch-Site") in {"cross-site", "same-site"}
    if is_foreign or reason not in {REASON_NO_REFERER, REASON_BAD_ORIGIN % origin}:
        return problems.csrf_failure(request, reason)
    if origin in {"", "null"}:
        cause = HIDDEN_ORIGIN
    elif settings.SNAKES_PUBLIC_URL:
        cause = NOT_THE_PUBLIC_URL
    elif origin == f"https://{request.get_host()}":
        cause = HIDDEN_HTTPS
    else:
        cause = OTHER_ORIGIN
    return _explain(request, HTTPStatus.FORBIDDEN, cause, origin=origin, asked=origin, own=own)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        asked = request.headers.get("Host", "")
        if settings.SNAKES_PUBLIC_URL:
            return _explain(request, HTTPStatus.BAD_REQUEST, NOT_THE_PUBLIC_URL, asked=asked)
        if "_" in asked:
            return _explain(request, HTTPStatus.BAD_REQUEST, UNDERSCORE, asked=asked)
    return problems.bad_request(request, exception)


def _explain(request: HttpRequest, status: HTTPStatus, cause: str, **facts: str) -> HttpResponse:
    facts["public"] = settings.SNAKES_PUBLIC_URL
    logger.warning(cause, facts)
    title = _("The game isn't set up for this address")
    return problems.explain(request, status, title, _(cause) % facts)
