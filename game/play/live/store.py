"""All that rooms need from the database and the solver. None of it runs on the event loop."""

import asyncio

from game.common.errors import RefusedError
from game.core.solver import SolverError
from game.play import records
from game.play.live.batching import Batched
from game.play.records import Record
from game.play.refusals import ErrorCode
from game.play.services import absence, rolls


class Store:
    """Each call to the database raises `RefusedError` if it is unavailable."""

    def __init__(self) -> None:
        self.load = Batched(records.load)
        self.stamp = Batched(records.stamps)
        self.save = Batched(rolls.store_moves)
        self.save_last_seen = Batched(absence.store_last_seen)
        self.come_back = Batched(absence.store_returns)

    async def solve(self, game: Record) -> object:
        solving = game.kind.solved_boards.future(game.rules)
        try:
            # The shield keeps a socket that closes from cancelling work that others wait for too.
            return await asyncio.shield(asyncio.wrap_future(solving))
        except SolverError:
            raise RefusedError(ErrorCode.UNAVAILABLE) from None
