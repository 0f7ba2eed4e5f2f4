"""A class whose tables are chaos games, with a teacher who keeps pausing them."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from datetime import UTC, datetime
from random import Random

import httpx

from tests.support.chaos import Table, random_choices
from tests.support.classes import ScriptedClass, tallies_in, tally
from tests.support.visitor import code_in

MOVES_BETWEEN_PAUSES = 15  # At its first table that is still playing.


class Lesson:
    def __init__(self, server, pupils, boards, counts, seed, kinds):
        self.server, self.counts, self.random = server, counts, Random(seed)
        choices = random_choices(boards, self.random, kinds)
        self.scripted = ScriptedClass(server.url, size=self.random.randint(2, 4), **choices)
        self.teacher = self.scripted.teacher
        self.scripted.fill(pupils - 4).add("Ana", "Ben")
        self.scripted.add("Carla", "Dani")
        self.teacher.does("start")
        devices = defaultdict(list)
        for device in self.scripted.devices:
            devices[code_in(device.get(f"/c/{self.scripted.code}/"))].append(device)
        self.tables = [
            Table(server, counts, Random(self.random.random()), code, choices, seated, self.teacher)
            for code, seated in devices.items()
        ]

    def close(self):
        self.scripted.close()

    async def keep_pausing(self, server_is_up):
        for table in self.tables:
            while not table.is_over:
                await table.reach(table.last + MOVES_BETWEEN_PAUSES)
                await self._insist("pause", server_is_up)
                began = datetime.now(UTC)
                await asyncio.sleep(self.random.uniform(0, 0.5))
                assert self._moves_since(began) == 0
                await self._insist("resume", server_is_up)
                self.counts["pauses"] += 1

    def _moves_since(self, moment):
        with self.server.sqlite() as database:
            return database.execute(
                "SELECT COUNT(*) FROM game_move JOIN game_game ON game_game.id = game_id"
                " WHERE supervisor = ? AND game_move.created_at > ?",
                [self.scripted.code, str(moment.replace(tzinfo=None))],
            ).fetchone()[0]

    async def _insist(self, action, server_is_up):
        """Send a form until it is answered. One that a kill cut short may have been stored."""
        while True:
            await server_is_up.wait()
            with suppress(httpx.TransportError):
                return await asyncio.to_thread(self.teacher.does, action)

    def check(self):
        """The report and the wall agree with the pupils' screens."""
        wall, asked = self.teacher.wall(), {}
        for table in self.tables:
            client = table.clients[0]
            squares = [player["square"] for player in client.state["players"]]
            assert [one["square"] for one in wall.table_of(table.code)["players"]] == squares
            for player in client.state["players"]:
                own = [move[-1] for move in client.moves if move[1] == player["seat"]]
                if not player["robot"]:
                    asked[player["name"]] = tally(own if "questions" in table.choices else [])
        assert tallies_in(self.teacher.report()) == asked
        self.counts["moves in classes"] += sum(table.last for table in self.tables)
