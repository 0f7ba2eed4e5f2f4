"""Reads settings from environment variables.

A bad value raises `ImproperlyConfigured`, with one line that says what to change. No message
repeats a URL, because a URL may hold a password.
"""

import os
import re
import tempfile
from contextlib import suppress
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any, Final
from urllib.parse import SplitResult, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from snakes_site.backends import sqlite
from snakes_site.data_folder import SECRET_KEY_FILE, stored_key

PACKAGE_DIR: Final = Path(__file__).resolve().parent
# A checkout has templates/ at its root, and the wheel has it inside this package.
IS_INSTALLED: Final = (PACKAGE_DIR / "templates").is_dir()
BYTE_ORDER_MARK: Final = "\ufeff"
DEFAULT_PORTS: Final = {"http": 80, "https": 443}
POSTGRESQL_URL: Final = re.compile(r"(?si)(postgres(?:ql)?://(?:[^/?#]*@)?)([^/?#]*)(.*)")


def data_dir() -> Path:
    named = _text("SNAKES_DATA_DIR")
    if named.startswith(('"', "'")) or named.endswith('"'):
        raise ImproperlyConfigured(f"SNAKES_DATA_DIR must be a path with no quotes, not {named!r}.")
    # `Path.expanduser` would raise for an unknown user. This leaves the path as it is.
    folder = Path(os.path.expanduser(named or _default_data_dir())).absolute()  # noqa: PTH111
    if named.startswith("~") and folder == Path(named).absolute():
        raise ImproperlyConfigured(f"SNAKES_DATA_DIR must be in a home that exists: {named!r}.")
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        sqlite.finish_restore(folder)  # It replaces the key, so it comes before that is read.
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {folder} ({error.strerror}). "
            "Set SNAKES_DATA_DIR to a folder that you can write to."
        ) from None
    return folder


def secret_key(folder: Path) -> str:
    if key := _text("SNAKES_SECRET_KEY").removeprefix(BYTE_ORDER_MARK):
        return key
    path = folder / SECRET_KEY_FILE
    try:
        key = stored_key(folder)
    except UnicodeError:
        key = ""
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot use the key file {path} ({error.strerror}).") from None
    if not key:
        raise ImproperlyConfigured(
            f"The key file {path} is empty or damaged. Restore or delete it."
        )
    return key


def flag(name: str, *, default: bool = False) -> bool:
    value = (_text(name) or str(default)).lower()
    if value not in {"0", "1", "false", "true"}:
        raise ImproperlyConfigured(f"{name} must be true or false, not {value!r}.")
    return value in {"1", "true"}


def whole_number(name: str, default: int) -> int:
    value = _text(name) or str(default)
    if not re.fullmatch(r"\d{1,18}", value):
        raise ImproperlyConfigured(f"{name} must be a whole number, 0 or more, not {value!r}.")
    return int(value)


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(part) for part in _text(name).replace(",", " ").split()]
    except ValueError as error:
        raise ImproperlyConfigured(f"{name} must list addresses or networks: {error}.") from None


def public_url() -> str:
    """The address that players use, normalised as a browser's origin, or "" if it is not set."""
    example = "https://snakes.example.org, with no path"
    url = _url("SNAKES_PUBLIC_URL", {"http", "https"}, example)
    if url is None:
        return ""
    host = ""
    with suppress(UnicodeError):
        if len(url.netloc) <= 300:  # The IDNA codec takes quadratic time.
            host = (url.hostname or "").encode("idna").decode()
    if "_" in host:
        raise ImproperlyConfigured("SNAKES_PUBLIC_URL must have no underscore in its host name.")
    if not re.fullmatch(r"[a-z\d.:-]+", host) or url.path.strip("/") or url.query or url.username:
        raise ImproperlyConfigured(f"SNAKES_PUBLIC_URL must look like {example}.")
    port = "" if url.port in {None, DEFAULT_PORTS[url.scheme]} else f":{url.port}"
    return f"{url.scheme}://{f'[{host}]' if ':' in host else host}{port}"


def postgresql() -> dict[str, Any] | None:
    """The entry for `DATABASES` that `DATABASE_URL` describes, or None if it is not set."""
    if not _text("DATABASE_URL"):
        return None
    example = "postgresql://user:password@host:5432/name"
    malformed = ImproperlyConfigured(f"DATABASE_URL must look like {example}.")
    parts = POSTGRESQL_URL.fullmatch(_text("DATABASE_URL"))
    if not parts:
        raise malformed
    _require_extra("DATABASE_URL", "postgres", "psycopg", "psycopg_pool")
    import psycopg  # noqa: PLC0415

    start, hosts, rest = parts.groups()
    if not rest.startswith("/") or rest[1:2] in {"", "?", "#"}:
        raise ImproperlyConfigured(f"DATABASE_URL must name a database, as in {example}.")
    try:
        # libpq parses the hosts, because django-environ cannot read a list of them.
        servers = psycopg.conninfo.conninfo_to_dict(f"postgresql://{hosts}")
        database: dict[str, Any] = environ.Env.db_url_config(start + rest)
    except (ValueError, psycopg.Error):
        raise malformed from None
    ports = str(servers.get("port", ""))
    if not all(re.fullmatch(r"([1-9][0-9]{0,4})?", port) for port in ports.split(",")):
        raise malformed
    return database | {"HOST": database["HOST"] or servers.get("host", ""), "PORT": ports}


def redis() -> tuple[str, int] | None:
    """`REDIS_URL` and the database number in it, or None if it is not set."""
    example = "redis://host:6379/0"
    if _url("REDIS_URL", {"redis", "rediss", "unix"}, example) is None:
        return None
    _require_extra("REDIS_URL", "redis", "channels_redis")
    from redis.asyncio.connection import parse_url  # noqa: PLC0415

    try:
        return _text("REDIS_URL"), parse_url(_text("REDIS_URL")).get("db", 0)
    except ValueError:
        raise ImproperlyConfigured(f"REDIS_URL must look like {example}.") from None


def _text(name: str) -> str:
    return os.environ.get(name, "").strip()


def _url(name: str, schemes: set[str], example: str) -> SplitResult | None:
    if not _text(name):
        return None
    with suppress(ValueError):
        url = urlsplit(_text(name))
        if url.scheme in schemes and url.port != 0:  # Reading the port checks it.
            return url
    raise ImproperlyConfigured(f"{name} must look like {example}.")


def _require_extra(setting: str, extra: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise ImproperlyConfigured(
            f'{setting} needs the "{extra}" extra. In a checkout, run: pip install ".[{extra}]"'
        )


def _default_data_dir() -> Path:
    if not IS_INSTALLED:
        return PACKAGE_DIR.parent / "data"
    from platformdirs import user_data_path  # noqa: PLC0415  A checkout does not install it.

    return user_data_path("snakes-ladders", appauthor=False)
