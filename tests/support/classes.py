"""A scripted class: a teacher and her pupils' devices, which use only the public interface."""

import json
import re
from collections import Counter, defaultdict
from contextlib import closing

from websockets.sync.client import connect

from tests.support.visitor import Socket, Visitor, code_in
from tests.support.waiting import PATIENCE


class Feed(Socket):
    """A class's socket. For the teacher it keeps the latest state of each table."""

    def __init__(self, wire):
        super().__init__(wire)
        self.tables = {}  # By id.
        self.texts = []

    def receive(self, timeout=PATIENCE):
        self.texts.append(self.wire.recv(timeout))
        message = json.loads(self.texts[-1])
        if message["type"] == "update":
            self.state = message
            self.tables |= {table["id"]: table for table in message.get("tables", [])}
        return message

    def table_of(self, game):
        return next((table for table in self.tables.values() if table["game"] == game), None)

    def shows(self, socket, game):
        """Whether the wall has a game's tokens where one of that game's own sockets has them."""
        table = self.table_of(game)
        squares = table and [player["square"] for player in table["players"]]
        return squares == socket.column("square")


class Member(Visitor):
    """Somebody who knows a class's code."""

    code = None

    def does(self, action, **fields):
        response = self.post(f"/c/{self.code}/{action}/", **fields)
        assert code_in(response) == self.code

    def feed(self):
        """The class's socket, which has not been read from yet."""
        address = f"{self.url.replace('http', 'ws', 1)}/ws/c/{self.code}/"
        options = {"origin": self.url, "proxy": None, "close_timeout": 0.2, "max_queue": None}
        wire = connect(address, additional_headers=self.cookie_header, **options)
        return Feed(self._sockets.enter_context(wire))


class Teacher(Member):
    def make_class(self, **choices):
        self.code = code_in(self.post("/classes/", **choices))
        return self.code

    def report(self, lesson=""):
        return self.get(f"/c/{self.code}/report.json?lesson={lesson}").raise_for_status().json()

    def paste(self, names):
        """Add pupils to the class list. Gives every pupil's id, by name."""
        self.does("pupils", names="\n".join(names))
        return {pupil["name"]: pupil["id"] for pupil in self.report()["pupils"]}

    def cards(self):
        """The token on each pupil's card, by their id."""
        page = self.get(f"/c/{self.code}/cards/").text
        found = re.findall(r'data-pupil="(\d+)"\s+data-link="[^"]+#([^"]+)', page)
        return {int(pupil): token for pupil, token in found}

    def wall(self):
        wall = self.feed()
        wall.next("update")
        return wall


class Device(Member):
    """A tablet with its pupils. It remembers each move that it made, for checking a report."""

    def __init__(self, url, code, *names):
        super().__init__(url)
        self.code, self.names = code, names
        self.game = self.socket = None
        self.asked = defaultdict(list)  # By name: the `asked` of each of their own moves.

    def enter(self):
        fields = ["name", "name2", "name3", "name4", "name5", "name6"]
        self.does("join", **dict(zip(fields, self.names, strict=False)))
        return self

    def open_homework(self, card):
        """Open a card at home. Gives the code of the game that it leads to."""
        page = self.post(f"/c/{self.code}/card/", token=card, where="home").headers["location"]
        return code_in(self.get(page))

    def sit_down(self):
        """Follow the class's address to the current game, and connect to it."""
        self.game = code_in(self.get(f"/c/{self.code}/"))
        if self.socket:
            self.socket.wire.close()
        self.socket = self.open(self.game)
        return self

    @property
    def is_on_turn(self):
        state = self.socket.state
        return state["turn"] in state["you"] and not state["players"][state["turn"] - 1]["robot"]

    def move(self, answer=0):
        """Roll as this kind of game needs. Return the move, or the code of the error."""
        state, choice = self.socket.state, {}
        if (state["question"] or {}).get("options"):
            choice["answer"] = answer % len(state["question"]["options"])
        elif state.get("destinations"):
            choice["die"] = state["destinations"][0]["die"]
        self.socket.send(type="roll", after=state["last"], **choice)
        while self.socket.state["last"] == state["last"]:
            if (message := self.socket.next("update", "error"))["type"] == "error":
                return message["code"]
        move = next(one for one in self.socket.moves if one["number"] == state["last"] + 1)
        if "asked" in move:
            self.asked[state["players"][move["seat"] - 1]["name"]].append(move["asked"])
        return move


class ScriptedClass:
    """`urls` are the servers. The teacher uses the first, and the devices take turns among all."""

    def __init__(self, *urls, code=None, **choices):
        self.urls, self.devices = urls, []
        self.teacher = Teacher(urls[0])
        self.code = self.teacher.code = code or self.teacher.make_class(**choices)

    def close(self):
        for member in (self.teacher, *self.devices):
            member.close()

    def device(self, *names):
        """A device for these pupils, which has not joined yet."""
        url = self.urls[(len(self.devices) + 1) % len(self.urls)]
        self.devices.append(Device(url, self.code, *names))
        return self.devices[-1]

    def add(self, *names):
        """One device joins, with these pupils."""
        return self.device(*names).enter()

    def fill(self, pupils, per_device=1):
        earlier = sum(len(device.names) for device in self.devices)
        names = [f"Pupil {earlier + n}" for n in range(1, pupils + 1)]
        for first in range(0, pupils, per_device):
            self.add(*names[first : first + per_device])
        return self

    def start(self):
        self.teacher.does("start")
        return self.sit_down()

    def sit_down(self):
        for device in self.devices:
            device.sit_down()
        return self

    def play(self, turns, chance):
        """Give each device so many chances to move, with answers drawn from `chance`."""
        for _ in range(turns):
            for device in self.devices:
                device.socket.drain()
                if device.is_on_turn:
                    device.move(chance.randrange(4))

    def tallies(self):
        """By name, how many questions each scripted pupil was asked, and how many were right."""
        answers = {name: one.asked[name] for one in self.devices for name in one.names}
        return {name: tally(asked) for name, asked in answers.items()}

    def question_tallies(self):
        asked = [one for device in self.devices for own in device.asked.values() for one in own]
        right = Counter(one["text"] for one in asked if one["correct"])
        return {text: (n, right[text]) for text, n in Counter(one["text"] for one in asked).items()}


def tally(asked):
    return len(asked), sum(one["correct"] for one in asked)


def tallies_in(report, part="pupils", key="name"):
    return {row[key]: (row["asked"], row["correct"]) for row in report[part]}


def scripted_class(*urls, **choices):
    return closing(ScriptedClass(*urls, **choices))
