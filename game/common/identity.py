"""The cookies that stand in for an account. One says who somebody is, and others remember their
name and their choices.

They are kept out of Django's session, because logging out of the admin flushes the session.
"""

import hashlib
import re
import secrets
from collections.abc import Callable, Mapping
from datetime import timedelta
from functools import wraps
from typing import Any, Final

from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponse

PLAYER_COOKIE: Final = "snakes_player"
NAME_COOKIE: Final = "snakes_name"
CHOICES_COOKIE: Final = "snakes_choices"
COOKIE_AGE: Final = timedelta(days=400)  # The most that browsers allow. Each visit renews it.

_ISSUED: Final = re.compile(r"[\w-]{35}:[\w-]{43}", re.ASCII)  # A token, and its signature.

View = Callable[..., HttpResponse]


def browser_in(cookies: Mapping[str, str]) -> str | None:
    """Return the id under which the browser with these cookies holds its seats.

    The cookie may have been signed with another key: by a second site on this host (cookies ignore
    ports), or by this site before it was started on the wrong data folder. Replacing it would lose
    those seats for good. It is still a secret, so we accept it as a different player's id.
    """
    cookie = cookies.get(PLAYER_COOKIE, "")
    if not _ISSUED.fullmatch(cookie):
        return None
    secret = _read(cookies, PLAYER_COOKIE) or cookie
    return hashlib.sha256(secret.encode()).hexdigest()


def identified(view: View) -> View:
    """Pass `browser` to a view, and issue or renew the cookie behind it."""

    @wraps(view)
    def with_browser(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        cookie = request.COOKIES.get(PLAYER_COOKIE, "")
        if not _ISSUED.fullmatch(cookie):
            cookie = _sign(PLAYER_COOKIE, secrets.token_urlsafe(18))
        response = view(request, browser=browser_in({PLAYER_COOKIE: cookie}), **kwargs)
        _write(response, PLAYER_COOKIE, cookie)
        return response

    return with_browser


def last_name_used(request: HttpRequest) -> str:
    return str(_read(request.COOKIES, NAME_COOKIE) or "")


def remember_name(response: HttpResponse, name: str) -> None:
    _write(response, NAME_COOKIE, _sign(NAME_COOKIE, name))


def last_choices(request: HttpRequest) -> dict[str, Any]:
    return dict(_read(request.COOKIES, CHOICES_COOKIE) or {})


def remember_choices(response: HttpResponse, choices: dict[str, Any]) -> None:
    _write(response, CHOICES_COOKIE, _sign(CHOICES_COOKIE, choices))


def _sign(name: str, value: object) -> str:
    return signing.Signer(salt=name).sign_object(value)


def _read(cookies: Mapping[str, str], name: str) -> Any:
    try:
        return signing.Signer(salt=name).unsign_object(cookies.get(name, ""))
    except signing.BadSignature:
        return None


def _write(response: HttpResponse, name: str, signed: str) -> None:
    response.set_cookie(
        name,
        signed,
        max_age=COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
