"""The hub, as views and other threads use it. With no server in this process, nobody is online."""

from collections.abc import Sequence
from datetime import datetime

from game.common.broadcast import server_loop
from game.play.live.hub import hub
from game.play.live.presence import Presence
from game.play.records import Record


def presence(game: Record) -> Presence:
    return server_loop.call(lambda: hub().presence(game.code), otherwise=Presence())


def sightings(game: Record) -> dict[int, datetime]:
    return server_loop.call(lambda: hub().sightings(game), otherwise={})


def seats_online() -> set[tuple[str, int]]:
    """Return a pair of a code and a seat for everybody who is online, in all processes."""
    return server_loop.call(lambda: hub().seats_online(), otherwise=set())


def wake_robots(codes: Sequence[str]) -> None:
    """Have robots play if they are on turn in these games, even with no page open."""
    server_loop.start(lambda: hub().wake_robots(codes))
