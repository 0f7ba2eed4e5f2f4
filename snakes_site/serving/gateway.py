"""ASGI middleware: what every connection passes before Django or Channels sees it."""

import asyncio
from collections.abc import Awaitable, Callable
from ipaddress import ip_address
from typing import Any, Final

from django.conf import settings
from django.http.request import split_domain_port, validate_host

Scope = dict[str, Any]
Application = Callable[[Any, Any, Any], Awaitable[None]]

# Django gives every request a thread. Hundreds of them would starve the games' event loop.
PAGES_AT_ONCE: Final = 6


def behind_proxy(application: Application) -> Application:
    """Find the client's real address and scheme, believing only the configured proxies.

    Daphne's own `--proxy-headers` takes the first forwarded address, which the client can forge.
    """

    async def forwarded(scope: Scope, receive: Any, send: Any) -> None:
        address, port = scope.get("client") or ("", 0)
        public = settings.SNAKES_PUBLIC_URL
        secure = scope.get("scheme") in {"https", "wss"} or public.startswith("https:")
        if _is_proxy(address):
            if schemes := _forwarded(scope, b"x-forwarded-proto"):
                secure = schemes[-1] == "https"
            hops = _forwarded(scope, b"x-forwarded-for")
            while hops and _is_proxy(address) and _is_address(hops[-1]):
                address = hops.pop()
        scheme = ("http" if scope["type"] == "http" else "ws") + ("s" if secure else "")
        await application({**scope, "client": (address, port), "scheme": scheme}, receive, send)

    return forwarded


def same_origin_only(application: Application) -> Application:
    """Channels' own validator ignores port and scheme, and lets all in when any host is allowed."""

    async def checked(scope: Scope, receive: Any, send: Any) -> None:
        origin, host = _header(scope, b"origin"), _header(scope, b"host")
        own = f"{scope['scheme'].replace('ws', 'http')}://{host}"
        is_own = origin == own and validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
        if is_own or (origin and origin == settings.SNAKES_PUBLIC_URL):
            await application(scope, receive, send)
        else:
            await receive()
            await send({"type": "websocket.close"})

    return checked


def a_few_at_a_time(application: Application) -> Application:
    turn = asyncio.Semaphore(PAGES_AT_ONCE)

    async def queued(scope: Scope, receive: Any, send: Any) -> None:
        if scope["path"].startswith((settings.STATIC_URL, "/healthz")):
            await application(scope, receive, send)
        else:
            async with turn:
                await application(scope, receive, send)

    return queued


def _header(scope: Scope, name: bytes) -> str:
    values = (value for key, value in scope["headers"] if key == name)
    return b",".join(values).decode("latin-1").lower()


def _forwarded(scope: Scope, name: bytes) -> list[str]:
    return _header(scope, name).replace(",", " ").split()


def _is_address(text: str) -> bool:
    try:
        ip_address(text)
    except ValueError:
        return False
    return True


def _is_proxy(address: str) -> bool:
    proxies = settings.SNAKES_TRUSTED_PROXIES
    return _is_address(address) and any(ip_address(address) in network for network in proxies)
