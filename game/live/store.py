"""All that rooms need from the database and the solver, none of it on the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django import db

from game import records
from game.core.odds import Odds, odds_for, odds_if_solved
from game.core.rules import Rules
from game.errors import Reason, RefusedError
from game.live.batching import Batched
from game.services import absence, faces, rolls

Result = TypeVar("Result")


class Store:
    """Each call raises `RefusedError` if the database is unavailable."""

    def __init__(self) -> None:
        self.load = Batched(records.load)
        self.stamp = Batched(records.stamps)
        self.save = Batched(rolls.store_moves)
        self.note = Batched(absence.note_sightings)
        self.come_back = Batched(absence.note_returns)
        self._solver = ThreadPoolExecutor(1, thread_name_prefix="odds")

    async def odds(self, rules: Rules) -> Odds:
        loop = asyncio.get_running_loop()
        return odds_if_solved(rules) or await loop.run_in_executor(self._solver, odds_for, rules)

    async def games_with_robots(self) -> list[str]:
        return await _aside(records.games_with_robots)

    async def count_faces(self) -> None:
        await _aside(faces.count_faces)


async def _aside(work: Callable[[], Result]) -> Result:
    """For what is slow and rare, on a connection of its own."""

    def run() -> Result:
        try:
            return work()
        except db.Error as error:
            raise RefusedError(Reason.UNAVAILABLE) from error
        finally:
            db.connection.close()

    return await asyncio.to_thread(run)
