"""Messages on the channel layer. Any of them may be lost: the database has the truth."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any, Final, cast

from asgiref.sync import async_to_sync
from channels.layers import BaseChannelLayer, get_channel_layer

logger = logging.getLogger(__name__)

LAYER_TIMEOUT: Final = 2

Message = dict[str, Any]
Errand = Callable[[], Awaitable[None]]


def layer() -> BaseChannelLayer:
    return cast("BaseChannelLayer", get_channel_layer())


def group_of(code: str) -> str:
    return f"game.{code}"


async def attempt(errand: Errand) -> bool:
    """Ask something of the layer, and say whether it was done in time."""
    try:
        async with asyncio.timeout(LAYER_TIMEOUT):
            await errand()
    except Exception as error:  # Each layer fails with exceptions of its own.
        logger.warning("The channel layer is unavailable: %r", error)
        return False
    return True


def send(group: str, message: Message) -> bool:
    return async_to_sync(attempt)(lambda: layer().group_send(group, message))


def game_changed(code: str) -> None:
    """Ask every process that has this game open to read it again."""
    send(group_of(code), {"type": "game.changed", "code": code})
