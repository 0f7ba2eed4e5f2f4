"""Messages on the channel layer. Any of them may be lost: the database has the truth."""

import asyncio
import logging
from typing import Any, Final, cast

from asgiref.sync import async_to_sync
from channels.layers import BaseChannelLayer, get_channel_layer

logger = logging.getLogger(__name__)

LAYER_TIMEOUT: Final = 2

Message = dict[str, Any]


def layer() -> BaseChannelLayer:
    return cast("BaseChannelLayer", get_channel_layer())


def group_of(code: str) -> str:
    return f"game.{code}"


async def send(group: str, message: Message) -> bool:
    """Send to a group, and say whether the layer took the message."""
    try:
        async with asyncio.timeout(LAYER_TIMEOUT):
            await layer().group_send(group, message)
    except Exception as error:  # Each layer fails with exceptions of its own.
        logger.warning("The channel layer did not take a message: %r", error)
        return False
    return True


def game_changed(code: str) -> None:
    """Ask every process that has this game open to read it again."""
    async_to_sync(send)(group_of(code), {"type": "game.changed", "code": code})
