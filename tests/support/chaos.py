"""Games of every kind, and clients that drop, repeat themselves, race and stay away."""

import asyncio
import json
from collections import defaultdict
from contextlib import suppress
from math import prod
from random import Random

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from game import Board
from game.core.stock import STOCK_BOARDS
from tests.support.visitor import code_in

LONG_ABSENCE = 40  # Moves.
QUESTIONS = {"questions": "times", "dice": 2, "finish": "reach"}
TYPED = QUESTIONS | {"answering": "type"}
KINDS = [{}, {}, {}, QUESTIONS, TYPED, {"hand": 3, "dice": 1, "robots": "sharp"}]
DRAWN_BOARDS = [
    Board(5, {3: 12, 14: 4}),
    Board(9, {4: 30, 22: 41, 50: 70, 44: 9, 63: 35, 79: 52}),
    # Long games leave room for long absences, and cost less to set up for each move.
    Board(10, {21: 30, 43: 4, 53: 14, 85: 5, 90: 16, 91: 11, 94: 18}),
]


def draw_boards(visitor):
    """Every board that is known beforehand, by the name that a new game asks for it with."""
    boards = dict(STOCK_BOARDS)
    for board in DRAWN_BOARDS:
        jumps = ", ".join(f"{start}-{end}" for start, end in board.pairs)
        boards[code_in(visitor.post("/boards/", side=board.side, jumps=jumps))] = board
    return boards


def factors(question):
    return [int(factor) for factor in question.split(" × ")]


def random_choices(boards, random, kinds=KINDS):
    choices = {
        "dice": random.choice([1, 2]),
        "finish": random.choice(["bounce", "reach"]),
        "board": random.choice([*boards, *[list(boards)[-1]] * 8]),
    }
    if random.random() < 0.01:
        choices["board"] = "surprise"
    return choices | random.choice(kinds)


def random_table(server, people, boards, counts, seed):
    """A game with random rules and players, made through the same forms as anybody's."""
    random, (host, *guests) = Random(seed), people
    choices = random_choices(boards, random) | {"seats": random.randint(2, 6)}
    mode = random.choice(["friend", "friend", "friend", "local", "computer"])
    code, seated = host.create(mode=mode, **choices), [host]
    for _ in range(choices["seats"] - 1 if mode == "friend" else 0):
        how = random.choice(["join", "join", "local", "robot"])
        if how == "join":
            seated.append(guests.pop())
        assert code_in(seated[-1].post(f"/g/{code}/{how}/")) == code
    return Table(server, counts, random, code, choices, seated)


class Table:
    """A game and its clients. Without a `spectator`, it is watched by somebody with no cookie."""

    def __init__(self, server, counts, random, code, choices, seated, spectator=None):
        self.server, self.counts, self.random = server, counts, random
        self.code, self.choices = code, choices
        self.last, self.is_over = 0, False  # As far as any of its clients has seen.
        self.moved = asyncio.Event()
        self.questions = {}  # By the number of the move that each came after.
        self.answers = defaultdict(set)  # What was sent to each of them.
        cookies = [person.cookie_header for person in seated]
        self.clients = [Client(self, one) for one in cookies]
        # The game never waits for these: a second tab that races the first, and a spectator.
        self.clients.append(Client(self, random.choice(cookies), wanders=True))
        watching = spectator.cookie_header if spectator else {}
        self.clients.append(Client(self, watching, wanders=True, is_late=random.random() < 0.5))

    async def play(self, server_is_up):
        self.server_is_up = server_is_up
        await asyncio.gather(*(client.play() for client in self.clients))

    def note(self, update):
        question = update["question"]
        assert self.questions.setdefault(update["last"], question) == question, self.code
        if update["last"] > self.last:
            self.last, self.is_over = update["last"], bool(update["winner"])
            self.moved.set()

    async def reach(self, number):
        while self.last < number and not self.is_over:
            self.moved.clear()
            await self.moved.wait()


class Client:
    """It trusts the server completely: a repeated or missing move stays in `moves`."""

    def __init__(self, table, cookies, wanders=False, is_late=False):
        self.table, self.cookies, self.wanders, self.is_late = table, cookies, wanders, is_late
        self.counts, self.random = table.counts, Random(table.random.random())
        self.moves, self.state, self.rules, self.dealt = [], {"winner": None}, None, None

    async def play(self):
        server = self.table.server
        address = f"ws://127.0.0.1:{server.port}/ws/g/{self.table.code}/"
        options = {"origin": server.url, "additional_headers": self.cookies, "proxy": None}
        options |= {"compression": None, "ping_interval": None}
        if self.is_late:
            await self.table.reach(float("inf"))
            self.counts["whole games missed"] += 1
        while True:
            with suppress(OSError, WebSocketException):
                async with connect(f"{address}?after={len(self.moves)}", **options) as socket:
                    self.counts["connections"] += 1
                    await self.listen(socket)
            if self.state["winner"]:
                return
            if self.wanders:
                await self.table.reach(len(self.moves) + LONG_ABSENCE)
            await asyncio.sleep(self.random.uniform(0, 0.3))
            await self.table.server_is_up.wait()  # Knocking meanwhile only slows its start.

    async def listen(self, socket):
        async for text in socket:
            message = json.loads(text)
            if message["type"] == "update":
                self.accept(message)
                if message["winner"]:
                    return
            else:
                self.counts[f"refused: {message['code']}"] += 1
                if message["code"] != "unavailable":
                    continue
            await self.act(socket)

    def accept(self, update):
        self.state, self.rules = update, update.get("rules", self.rules)
        assert self.dealt in (None, update.get("dealt", self.dealt)), self.table.code
        self.dealt = update.get("dealt", self.dealt)
        self.moves += [
            (m["number"], m["seat"], m["dice"], m["square"], m.get("asked") or m.get("drawn"))
            for m in update["moves"]
        ]
        self.table.note(update)
        if len(update["moves"]) >= LONG_ABSENCE:
            self.counts["long absences"] += 1

    async def act(self, socket):
        after, chance = len(self.moves), self.random.random
        rolls = [after] if self.state["turn"] in self.state["you"] or chance() < 0.02 else []
        if rolls and chance() < 0.1:
            rolls.append(self.random.choice([after, max(0, after - 1)]))
            self.counts["repeats"] += 1
        for number in rolls:
            await socket.send(json.dumps({"type": "roll", "after": number, **self.choose(number)}))
        if chance() < (0.08 if self.wanders else 0.005):
            self.counts["drops"] += 1
            socket.transport.abort()

    def choose(self, after):
        """Decide at random, so that a repeated roll often tries another answer or another die."""
        if question := self.state["question"]:
            if not question["options"]:
                typed = str(prod(factors(question["text"])) + self.random.randrange(2))
                self.table.answers[after].add(typed)
                return {"typed": typed}
            answer = self.random.randrange(len(question["options"]))
            self.table.answers[after].add(question["options"][answer])
            return {"answer": answer}
        if destinations := self.state.get("destinations"):
            return {"die": self.random.choice(destinations)["die"]}
        return {}
