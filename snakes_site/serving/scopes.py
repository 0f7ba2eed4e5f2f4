"""Reading and changing an ASGI scope."""

from collections.abc import Awaitable, Callable
from typing import Any

Scope = dict[str, Any]
Application = Callable[[Any, Any, Any], Awaitable[None]]


def header(scope: Scope, name: bytes) -> str:
    """A header's value in lower case, or "" if the request has none."""
    values = (value for key, value in scope["headers"] if key == name)
    return b",".join(values).decode("latin-1").lower()


def with_header(scope: Scope, name: bytes, value: str) -> Scope:
    others = [(key, old) for key, old in scope["headers"] if key != name]
    return {**scope, "headers": [*others, (name, value.encode("latin-1"))]}


def own_origin(scope: Scope) -> str:
    """The origin that the request was sent to, as an `Origin` header would give it."""
    return f"{scope['scheme'].replace('ws', 'http')}://{header(scope, b'host')}"
