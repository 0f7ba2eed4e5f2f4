"""ASGI middleware that lets in only the sockets that come from our own pages."""

import logging
from typing import Any

from django.conf import settings
from django.http.request import split_domain_port, validate_host

from snakes_site.serving.scopes import Application, Scope, header, own_origin

logger = logging.getLogger(__name__)


def same_origin_only(application: Application) -> Application:
    """Close a websocket whose `Origin` is not this site.

    Channels' own validator ignores the port and the scheme, and accepts every origin when
    `ALLOWED_HOSTS` is "*".
    """

    async def checked(scope: Scope, receive: Any, send: Any) -> None:
        origin, own = header(scope, b"origin"), own_origin(scope)
        name, _ = split_domain_port(header(scope, b"host"))
        is_own = origin == own and validate_host(name, settings.ALLOWED_HOSTS)
        if is_own or (origin and origin == settings.SNAKES_PUBLIC_URL):
            await application(scope, receive, send)
            return
        logger.warning(
            "Refused a socket from another origin: %r is not %r. "
            "If a proxy is the cause, set SNAKES_PUBLIC_URL to the address that players use.",
            origin,
            settings.SNAKES_PUBLIC_URL or own,
        )
        await receive()
        await send({"type": "websocket.close"})

    return checked
