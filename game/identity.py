"""Who somebody is, with no account: a signed cookie, and private links that share a seat.

The cookie stands apart from the session because logging out of the admin flushes the session.
"""

import hashlib
import ipaddress
import secrets
from collections.abc import Callable, Mapping
from datetime import timedelta
from functools import wraps
from typing import Any, Final

from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

PLAYER_COOKIE: Final = "snakes_player"
NAME_COOKIE: Final = "snakes_name"
COOKIE_AGE: Final = timedelta(days=400)  # The most that browsers allow. Each visit renews it.

View = Callable[..., HttpResponse]


def browser_in(cookies: Mapping[str, str]) -> str | None:
    """The id under which the browser with these cookies holds its seats."""
    token = _read(cookies, PLAYER_COOKIE)
    return _browser_id(token) if token else None


def identified(view: View) -> View:
    """Pass `browser` to a view, and issue or renew the cookie behind it."""

    @wraps(view)
    def with_browser(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        token = _read(request.COOKIES, PLAYER_COOKIE) or secrets.token_urlsafe(18)
        response = view(request, browser=_browser_id(token), **kwargs)
        _write(response, PLAYER_COOKIE, token)
        return response

    return with_browser


def last_name_used(request: HttpRequest) -> str:
    return _read(request.COOKIES, NAME_COOKIE)


def remember_name(response: HttpResponse, name: str) -> None:
    _write(response, NAME_COOKIE, name)


def seat_token(code: str, seat: int) -> str:
    return _seat_signer(code).sign(str(seat))


def seat_in(code: str, token: str) -> int | None:
    try:
        return int(_seat_signer(code).unsign(token))
    except signing.BadSignature:
        return None


def client_address(request: HttpRequest) -> str:
    """The address that limits count by."""
    address: str = request.META.get("REMOTE_ADDR", "")
    if ":" not in address:
        return address
    parsed = ipaddress.IPv6Address(address)
    # One IPv6 customer has a whole /64 to choose from.
    return str(parsed.ipv4_mapped or ipaddress.IPv6Address(int(parsed) >> 64 << 64))


def address_key(request: HttpRequest) -> str:
    """Stands for the client's address, so that none is stored with a game."""
    return salted_hmac("game.address", client_address(request), algorithm="sha256").hexdigest()[:32]


def _browser_id(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def _seat_signer(code: str) -> signing.Signer:
    return signing.Signer(salt=f"game.seat.{code}", sep=".")


def _read(cookies: Mapping[str, str], name: str) -> str:
    try:
        return str(signing.Signer(salt=name).unsign_object(cookies.get(name, "")))
    except signing.BadSignature:
        return ""


def _write(response: HttpResponse, name: str, value: str) -> None:
    response.set_cookie(
        name,
        signing.Signer(salt=name).sign_object(value),
        max_age=COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
