"""Many games at once, through seeded drops, repeats, races and server kills.

CHAOS_GAMES=1000 runs it at full size, and `-s` shows its counts.
"""

import asyncio
import json
import os
import random
import resource
from collections import Counter, defaultdict
from contextlib import closing, suppress

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from game import SnakesLadders
from tests.support.visitor import Visitor

GAMES = int(os.environ.get("CHAOS_GAMES", "30"))
SEED = 2026
KILL_AT = [GAMES * moves for moves in (5, 15, 25)]  # A game lasts 44 moves on average.


class Client:
    """It trusts the server completely: a repeated or missing move stays in `moves`."""

    def __init__(self, server, code, cookies, name, counts):
        self.address = f"ws://127.0.0.1:{server.port}/ws/g/{code}/"
        self.options = {"origin": server.url, "additional_headers": cookies, "proxy": None}
        self.code, self.counts = code, counts
        self.random = random.Random(f"{SEED} {name}")
        self.moves, self.state = [], {"winner": None}

    async def play(self):
        while not self.state["winner"]:
            with suppress(OSError, WebSocketException):
                address = f"{self.address}?after={len(self.moves)}"
                async with connect(address, **self.options) as socket:
                    self.counts["connections"] += 1
                    await self.listen(socket)
            await asyncio.sleep(self.random.uniform(0, 0.3))

    async def listen(self, socket):
        async for text in socket:
            message = json.loads(text)
            if message["type"] == "update":
                self.state = message
                self.moves += message["moves"]
                if message["winner"]:
                    return
            else:
                self.counts[f"refused: {message['code']}"] += 1
                if message["code"] != "unavailable":
                    continue
            await self.act(socket)

    async def act(self, socket):
        after, chance = len(self.moves), self.random.random
        rolls = [after] if self.state["turn"] in self.state["you"] or chance() < 0.05 else []
        if rolls and chance() < 0.15:
            rolls.append(self.random.choice([after, max(0, after - 1)]))
            self.counts["repeats"] += 1
        for number in rolls:
            await socket.send(json.dumps({"type": "roll", "after": number}))
        if chance() < 0.04:
            self.counts["drops"] += 1
            socket.transport.abort()


async def wreak_havoc(server, clients, counts):
    async with asyncio.timeout(120 + GAMES):
        playing = asyncio.gather(*(client.play() for client in clients))
        for total in KILL_AT:
            while sum(len(client.moves) for client in clients[::4]) < total and not playing.done():  # noqa: ASYNC110
                await asyncio.sleep(0.02)
            server.stop()
            counts["kills"] += 1
            await asyncio.to_thread(server.start)
        await playing


def test_every_client_ends_with_exactly_the_stored_moves(new_server):
    _, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(ceiling, 10_000), ceiling))
    server, counts, clients = new_server(), Counter(), []
    with closing(Visitor(server.url)) as ana, closing(Visitor(server.url)) as ben:
        for game in range(GAMES):
            code = ana.create()
            ben.join(code)
            # Ana has two tabs that race each other, and somebody watches.
            tabs = [ana.cookie_header, ana.cookie_header, ben.cookie_header, {}]
            clients += [Client(server, code, tabs[i], (game, i), counts) for i in range(4)]

    asyncio.run(wreak_havoc(server, clients, counts))

    stored = defaultdict(list)
    with server.sqlite() as database:
        for code, *move in database.execute(
            "SELECT code, number, seat, die1, die2, square FROM game_move"
            " JOIN game_game ON game_game.id = game_id WHERE status = 'finished' ORDER BY number"
        ):
            stored[code].append(move)
    assert len(stored) == GAMES
    for client in clients:
        seen = [[m["number"], m["seat"], *m["dice"], m["square"]] for m in client.moves]
        assert seen == stored[client.code]
    for moves in stored.values():
        game = SnakesLadders()
        *earlier, (_, winner, *_) = moves
        assert [game.play(die1, die2) for _, _, die1, die2, _ in moves] == [
            *(f"¡Jugador {seat} está en la casilla {square}!" for _, seat, _, _, square in earlier),
            f"¡Jugador {winner} Gana!",
        ]
    assert all(counts[fault] for fault in ("drops", "repeats", "kills", "refused: stale"))
    print(f"\n{GAMES} games, {sum(map(len, stored.values()))} moves: {dict(counts)}")
