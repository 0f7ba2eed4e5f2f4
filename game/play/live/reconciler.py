"""No channel layer promises delivery, so rooms are regularly compared with the database."""

from collections.abc import Mapping
from contextlib import suppress

from game.common.errors import RefusedError
from game.play.live import background
from game.play.live.room import Room
from game.play.live.store import Store


async def check_every_room(rooms: Mapping[str, Room], store: Store) -> None:
    async for some in background.in_shares(rooms):
        background.start(check(some, store))


async def check(rooms: list[Room], store: Store) -> None:
    """Reload each room whose game has changed in the database. It takes one query for all."""
    rooms = [room for room in rooms if room.is_needed]
    with suppress(RefusedError):  # The database is away, and the next check tries again.
        stamps = await store.stamp.each([room.game.code for room in rooms])
        for room, stamp in zip(rooms, stamps, strict=True):
            if stamp != room.game.stamp:
                reload_soon(room)


def reload_soon(room: Room) -> None:
    async def reload() -> None:
        with suppress(RefusedError):
            await room.reload()

    background.start(reload())
