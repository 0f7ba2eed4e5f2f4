"""What the teacher's wall is told about the tables. It says nothing of questions or answers.

The wall holds each table's room open through the hub, as a page would, but has no socket in it. So
it hears of every move, in any process, without reading the database, and counts as nobody.
"""

import asyncio
import zlib
from collections.abc import Callable, Coroutine, Iterable
from functools import lru_cache, partial
from typing import Any, Final

from game.classes.models import Table
from game.core.board import Board
from game.play.history import Json
from game.play.live import background
from game.play.live.hub import hub
from game.play.live.room import Room

# Changes are gathered for this long, so a wall gets few messages however many tables are moving.
GATHERING_SECONDS: Final = 0.4


class Wall:
    def __init__(self, on_change: Callable[[set[int]], Coroutine[Any, Any, None]]) -> None:
        """`on_change` is given the ids of the tables that have changed."""
        self._on_change = on_change
        self._rooms: dict[int, tuple[Room, Callable[[], None]]] = {}  # By table, with its watcher.
        self._changed: set[int] = set()

    async def show(self, tables: Iterable[Table]) -> None:
        """Watch these tables and no others."""
        games = {table.pk: table.game for table in tables}
        for table in self._rooms.keys() - games.keys():
            self._drop(table)
        # Every attempt must end before an error is raised, or a room could be entered too late.
        attempts = (self._watch(table, code) for table, code in games.items())
        for error in await asyncio.gather(*attempts, return_exceptions=True):
            if error:
                raise error

    async def follow_rematches(self, tables: Iterable[int]) -> None:
        for table in self._rooms.keys() & tables:
            if rematch := self._rooms[table][0].game.rematch:
                await self._watch(table, rematch)

    @property
    def has_lost_a_game(self) -> bool:
        return any(room.is_deleted for room, _ in self._rooms.values())

    def describe(self, tables: set[int] | None = None) -> list[Json]:
        """Describe these tables, or all of them."""
        wanted = self._rooms.keys() if tables is None else self._rooms.keys() & tables
        return [_describe(table, self._rooms[table][0]) for table in wanted]

    async def _watch(self, table: int, code: str) -> None:
        if table in self._rooms and self._rooms[table][0].game.code == code:
            return
        room = await hub().enter(code)
        self._drop(table)
        if room:
            watcher = partial(self._note_change, table)
            room.audience.watchers.append(watcher)
            self._rooms[table] = room, watcher
            if room.game.rematch:
                watcher()

    def _drop(self, table: int) -> None:
        if table in self._rooms:
            room, watcher = self._rooms.pop(table)
            room.audience.watchers.remove(watcher)
            hub().let_go(room)

    def _note_change(self, table: int) -> None:
        if not self._changed:
            asyncio.get_running_loop().call_later(GATHERING_SECONDS, self._report_changes)
        self._changed.add(table)

    def _report_changes(self) -> None:
        changed, self._changed = self._changed, set()
        background.start(self._on_change(changed))


def _describe(table: int, room: Room) -> Json:
    """People are named by their labels, which stay the same when a rematch rotates the seats."""
    game, online = room.game, room.audience.online
    state, labels = game.state, {seat.number: seat.label for seat in game.seats}
    return {
        "id": table,
        "game": game.code,
        "board": board_key(game.rules.board),
        "turn": labels.get(game.turn or 0),
        "since": game.turn_since.isoformat(),
        "winner": labels.get(state.winner or 0),
        "players": [
            {
                "label": seat.label,
                "token": seat.token,
                "square": state.square_of(seat.number),
                "online": seat.number in online,
                "robot": seat.robot_throws,
                "wins": wins,
            }
            for seat, wins in zip(game.seats, game.score, strict=True)
        ],
    }


@lru_cache(256)
def board_key(board: Board) -> str:
    """A short name for a board, by which the wall finds its one drawing of it."""
    return f"{board.side}-{zlib.crc32(repr(board.pairs).encode()):x}"
