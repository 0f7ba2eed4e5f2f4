"""Undoes what a proxy does to a request: its address, its scheme and its origin."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any, Final

from django.conf import settings

from snakes_site.serving.scopes import Application, Scope, header, own_origin, with_header

MAX_HOPS: Final = 16
_WITH_PORT: Final = re.compile(r"\[([^]]*)\](?::\d+)?|([\d.]*):\d+")


def behind_proxy(application: Application) -> Application:
    """Daphne's own `--proxy-headers` takes the first forwarded address, which anybody can forge."""

    async def forwarded(scope: Scope, receive: Any, send: Any) -> None:
        peer, port = scope.get("client") or ("", 0)
        scheme = "http" if scope["type"] == "http" else "ws"
        scope = {
            **scope,
            "client": (client_address(peer, header(scope, b"x-forwarded-for")), port),
            "scheme": f"{scheme}s" if _is_secure(scope, peer) else scheme,
        }
        # "Referrer-Policy: no-referrer" blanks a form's origin. No page can forge the other header.
        if header(scope, b"origin") == "null" and header(scope, b"sec-fetch-site") == "same-origin":
            scope = with_header(scope, b"origin", own_origin(scope))
        await application(scope, receive, send)

    return forwarded


def client_address(peer: str, forwarded_for: str) -> str:
    """The nearest hop that is not one of our proxies. What lies beyond it may be forged."""
    client = _address(peer)
    for hop in reversed(_last_values(forwarded_for)):
        if not (_is_proxy(client) and (earlier := _address(hop))):
            break
        client = earlier
    return str(client or peer)


def _is_secure(scope: Scope, peer: str) -> bool:
    schemes = _last_values(header(scope, b"x-forwarded-proto"))
    if schemes and schemes[-1] in {"https", "wss"}:
        return True  # From anybody: a false claim only holds its own request to stricter checks.
    if schemes and _is_proxy(_address(peer)):
        return False
    public = settings.SNAKES_PUBLIC_URL
    return scope.get("scheme") in {"https", "wss"} or public.startswith("https:")


def _last_values(text: str) -> list[str]:
    return text.replace(",", " ").rsplit(maxsplit=MAX_HOPS)[-MAX_HOPS:]


def _address(text: str) -> IPv4Address | IPv6Address | None:
    """One spelling for each machine: no port, no zone, and IPv4 not dressed as IPv6."""
    if match := _WITH_PORT.fullmatch(text):
        text = match[1] or match[2] or ""
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_proxy(address: IPv4Address | IPv6Address | None) -> bool:
    if address is None:
        return False
    spellings = [address, IPv6Address(f"::ffff:{address}")] if address.version == 4 else [address]
    return any(one in network for network in settings.SNAKES_TRUSTED_PROXIES for one in spellings)
