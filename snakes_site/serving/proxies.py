"""ASGI middleware that recovers the client's address, scheme and origin from behind a proxy."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any, Final

from django.conf import settings

from snakes_site.serving.scopes import Application, Scope, header, own_origin, with_header

MAX_HOPS: Final = 16
_WITH_PORT: Final = re.compile(r"\[([^]]*)\](?::\d+)?|([\d.]*):\d+")


def behind_proxy(application: Application) -> Application:
    """We avoid Daphne's `--proxy-headers`, which trusts an address that the client can forge."""

    async def forwarded(scope: Scope, receive: Any, send: Any) -> None:
        peer, port = scope.get("client") or ("", 0)
        scheme = "http" if scope["type"] == "http" else "ws"
        scope = {
            **scope,
            "client": (client_address(peer, header(scope, b"x-forwarded-for")), port),
            "scheme": f"{scheme}s" if _is_secure(scope, peer) else scheme,
        }
        # If a proxy adds "Referrer-Policy: no-referrer", browsers post forms with "Origin: null".
        # Sec-Fetch-Site still says where the form came from, and no page can forge it.
        if header(scope, b"origin") == "null" and header(scope, b"sec-fetch-site") == "same-origin":
            scope = with_header(scope, b"origin", own_origin(scope))
        await application(scope, receive, send)

    return forwarded


def client_address(peer: str, forwarded_for: str) -> str:
    """The last address in the chain that is not a trusted proxy. Earlier ones may be forged."""
    client = _parse_address(peer)
    for hop in reversed(_last_values(forwarded_for)):
        if not (_is_trusted_proxy(client) and (earlier := _parse_address(hop))):
            break
        client = earlier
    return str(client or peer)


def _is_secure(scope: Scope, peer: str) -> bool:
    schemes = _last_values(header(scope, b"x-forwarded-proto"))
    if schemes and schemes[-1] in {"https", "wss"}:
        # Any client may send this, because it only makes the checks on its own request stricter.
        return True
    if schemes and _is_trusted_proxy(_parse_address(peer)):
        return False
    public = settings.SNAKES_PUBLIC_URL
    return scope.get("scheme") in {"https", "wss"} or public.startswith("https:")


def _last_values(text: str) -> list[str]:
    return text.replace(",", " ").rsplit(maxsplit=MAX_HOPS)[-MAX_HOPS:]


def _parse_address(text: str) -> IPv4Address | IPv6Address | None:
    """Parse and normalise an address: drop any port or zone, and unwrap IPv4-mapped IPv6."""
    if match := _WITH_PORT.fullmatch(text):
        text = match[1] or match[2] or ""
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_trusted_proxy(address: IPv4Address | IPv6Address | None) -> bool:
    if address is None:
        return False
    forms = [address, IPv6Address(f"::ffff:{address}")] if address.version == 4 else [address]
    return any(one in network for network in settings.SNAKES_TRUSTED_PROXIES for one in forms)
