"""What this process's rooms tell the other processes. `peers` receives it there."""

import asyncio
from collections.abc import Iterable
from typing import Final

from game.play.live.audience import Audience
from game.play.live.layer import Channel
from game.play.services.rolls import NewMove

EVERY_GAME: Final = "all"  # Used in place of a game's code, it names the group of all processes.


class Publisher:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._unsent: dict[str, Audience] = {}  # Those whose presence has changed, by code.

    def send_move(self, code: str, move: NewMove) -> None:
        fields = {
            "number": move.number,
            "dice": move.played.throw.dice,
            "at": move.played.at.isoformat(),
            "by_stand_in": move.played.by_stand_in,
            "decision": move.played.decision,
        }
        self._channel.publish(code, {"type": "game.moved", **fields}, is_urgent=True)

    def send_reaction(self, code: str, seat: int, name: str) -> None:
        self._channel.publish(code, {"type": "game.reacted", "seat": seat, "name": name})

    def send_presence(self, audience: Audience) -> None:
        """Rooms that change together share a message, so a school that connects builds no queue."""
        if not self._unsent:
            asyncio.get_running_loop().call_soon(self._send_gathered_presence)
        self._unsent[audience.game.code] = audience

    def _send_gathered_presence(self) -> None:
        audiences, self._unsent = list(self._unsent.values()), {}
        self.send_presence_now(audiences)

    def send_presence_now(self, audiences: Iterable[Audience]) -> None:
        """One message covers many rooms, because one for each would queue ahead of the moves."""
        games = {audience.game.code: audience.local for audience in audiences}
        self._channel.publish(EVERY_GAME, {"type": "game.presence", "games": games})
