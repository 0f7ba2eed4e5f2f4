"""A Redis channel layer that keeps sites apart when they share one Redis."""

import asyncio
import hashlib
from functools import cache
from typing import Any

from channels_redis.pubsub import RedisPubSubChannelLayer
from django.conf import settings
from django.db import connection


class SiteLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    """Prefixes each group's name with an id of the database.

    A second site that runs on a restored backup has the same game codes and the same secret key,
    so neither of those can tell the sites apart.
    """

    _database_id = ""

    async def group_add(self, group: str, channel: str) -> None:
        await super().__getattr__("group_add")(await self._prefixed(group), channel)

    async def group_discard(self, group: str, channel: str) -> None:
        await super().__getattr__("group_discard")(await self._prefixed(group), channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        await super().__getattr__("group_send")(await self._prefixed(group), message)

    async def _prefixed(self, group: str) -> str:
        self._database_id = self._database_id or await asyncio.to_thread(database_id)
        return f"{self._database_id}.{group}"


@cache
def database_id() -> str:
    """An id that does not depend on the database's URL, and that differs in a restored copy."""
    facts: object
    if connection.vendor == "postgresql":
        from snakes_site.backends.postgresql.connection import unpooled  # noqa: PLC0415  Optional.

        with unpooled() as direct:
            facts = direct.execute(
                "SELECT system_identifier, current_setting('port'), current_database() "
                "FROM pg_control_system()"
            ).fetchone()
    else:
        folder = settings.SNAKES_DATA_DIR.stat()
        facts = (folder.st_dev, folder.st_ino)
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
