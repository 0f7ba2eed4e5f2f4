"""ASGI middleware: who gets through to Django and Channels, and when."""

import asyncio
import logging
from typing import Any, Final

from django.conf import settings
from django.http.request import split_domain_port, validate_host

from snakes_site.serving.scopes import Application, Scope, header, own_origin, with_header

logger = logging.getLogger(__name__)

# Django gives every request a thread. Hundreds of them would starve the games' event loop.
PAGES_AT_ONCE: Final = 6
# Drawings wait for the solver, so they have a line of their own, and leave the pages theirs.
DRAWINGS: Final = ("/boards/", "/b/", "/new/length/")


def same_origin_only(application: Application) -> Application:
    """Channels' own validator ignores port and scheme, and lets all in when any host is allowed."""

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


def a_few_at_a_time(application: Application) -> Application:
    pages, drawings = asyncio.Semaphore(PAGES_AT_ONCE), asyncio.Lock()

    async def queued(scope: Scope, receive: Any, send: Any) -> None:
        if scope["path"] == "/healthz":
            # A probe comes by address or by service name, and the answer repeats neither.
            await application(with_header(scope, b"host", "localhost"), receive, send)
        elif scope["path"].startswith(settings.STATIC_URL):
            await application(scope, receive, send)
        else:
            async with drawings if scope["path"].startswith(DRAWINGS) else pages:
                await application(scope, receive, send)

    return queued
