"""A channel layer that only this site's processes hear, whoever else uses the same Redis."""

import asyncio
import hashlib
from functools import cache
from typing import Any

from channels_redis.pubsub import RedisPubSubChannelLayer
from django.conf import settings
from django.db import connection


class SiteLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    """A restored copy has the same game codes and secret key, so groups carry the database's id."""

    _site = ""

    async def group_add(self, group: str, channel: str) -> None:
        await super().__getattr__("group_add")(await self._ours(group), channel)

    async def group_discard(self, group: str, channel: str) -> None:
        await super().__getattr__("group_discard")(await self._ours(group), channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        await super().__getattr__("group_send")(await self._ours(group), message)

    async def _ours(self, group: str) -> str:
        self._site = self._site or await asyncio.to_thread(database_id)
        return f"{self._site}.{group}"


@cache
def database_id() -> str:
    """The same however a process spells the database's address, and never copied by a backup."""
    facts: object
    if connection.vendor == "postgresql":
        from snakes_site.backends.postgresql.connection import unpooled  # noqa: PLC0415  An extra.

        with unpooled() as direct:
            facts = direct.execute(
                "SELECT system_identifier, current_setting('port'), current_database() "
                "FROM pg_control_system()"
            ).fetchone()
    else:
        folder = settings.SNAKES_DATA_DIR.stat()
        facts = (folder.st_dev, folder.st_ino)
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
