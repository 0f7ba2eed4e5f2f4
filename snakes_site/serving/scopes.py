"""Reading and changing an ASGI scope."""

from collections.abc import Awaitable, Callable
from typing import Any

Scope = dict[str, Any]
Application = Callable[[Any, Any, Any], Awaitable[None]]


def header(scope: Scope, name: bytes) -> str:
    values = (value for key, value in scope["headers"] if key == name)
    return b",".join(values).decode("latin-1").lower()


def with_header(scope: Scope, name: bytes, value: str) -> Scope:
    others = [(key, old) for key, old in scope["headers"] if key != name]
    return {**scope, "headers": [*others, (name, value.encode("latin-1"))]}


def own_origin(scope: Scope) -> str:
    return f"{scope['scheme'].replace('ws', 'http')}://{header(scope, b'host')}"
