import logging
from contextlib import suppress
from typing import Final

from django import db
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from game.common import problems
from game.common.errors import first_line
from game.core.solver import SolverError

logger = logging.getLogger(__name__)

POLICY: Final = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "manifest-src 'self'; worker-src 'self'; "
    # Older Safari does not count a page's own websocket as 'self'.
    "connect-src 'self' {socket}; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


class ContentSecurityPolicyMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # A redirect is no page, and Django's debug pages need their inline styles.
        if not ("Location" in response or (settings.DEBUG and response.status_code >= 400)):
            policy = POLICY.format(socket=_socket_origins(request))
            response.setdefault("Content-Security-Policy", policy)  # The offline game has its own.
        return response


class OutageMiddleware(MiddlewareMixin):
    """Shows "try again" when the database is locked, full or down, or the solver gave up."""

    # It is the innermost middleware. When that one is synchronous, Django runs all the others on
    # the request's thread too, instead of switching threads twice for each of them.
    async_capable = False

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, SolverError):
            return problems.unavailable(request)
        if not isinstance(exception, db.OperationalError | db.InterfaceError):
            return None
        logger.warning("The database is unavailable: %s", first_line(exception))
        return problems.unavailable(request)


def _socket_origins(request: HttpRequest) -> str:
    origins = {settings.SNAKES_PUBLIC_URL}  # A proxy may have changed the name or the port.
    with suppress(DisallowedHost):
        origins.add(f"{request.scheme}://{request.get_host()}")
    # The syntax of a Content-Security-Policy does not allow IPv6 addresses.
    return " ".join(
        sorted(one.replace("http", "ws", 1) for one in origins if one and "[" not in one)
    )
