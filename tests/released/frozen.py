"""What freezing a release and testing against it have in common."""

import json
import random
import re
import sys
from pathlib import Path

from tests.support.server import MANAGE, run

HERE = Path(__file__).parent
SECRET_KEY = "only-for-tests-" * 4
ADMINISTRATOR = {"username": "host", "password": "only-for-tests"}


class Release:
    """The files that one release made."""

    def __init__(self, name):
        self.name = name
        self.folder = HERE / name

    def read(self, name):
        return json.loads((self.folder / name).read_text(encoding="utf-8"))

    def write(self, name, content):
        text = json.dumps(content, indent=1, ensure_ascii=False)
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(text + "\n", encoding="utf-8")


V1, V2, V3 = Release("v1"), Release("v2"), Release("v3")


def create_administrator(server):
    command = ("createsuperuser", "--no-input", "--username", "host", "--email", "")
    password = {"DJANGO_SUPERUSER_PASSWORD": ADMINISTRATOR["password"]}
    run(*MANAGE, *command, cwd=server.cwd, **server.settings, **password).check_returncode()


def private_link(visitor, code):
    return visitor.field(f"/g/{code}/", "seat-link").removeprefix(visitor.url)


def without_times(message):
    """A wire message with every time replaced by the same word, so that two runs compare equal."""
    return json.loads(re.sub(r'"\d{4}-\d\d-\d\dT[^"]*"', '"a time"', json.dumps(message)))


def output_of(script, *arguments, checkout, folder):
    """What a script prints when it runs against a checkout's code."""
    settings = {"PYTHONPATH": checkout, "SNAKES_DATA_DIR": folder}
    result = run(sys.executable, script, *arguments, cwd=checkout, **settings)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def seeded_throws(seed):
    chance = random.Random(seed)
    return [(chance.randint(1, 6), chance.randint(1, 6)) for _ in range(400)]


def answer(step, visitors, sockets):
    """Take one step of a wire transcript, and return what its socket gets for it."""
    who = step["who"]
    if "post" in step:
        return visitors[who].post(step["post"]).status_code
    if "connect" in step:
        sockets[who] = visitors[who].connect(step["connect"], step["after"])
    elif "send" in step:
        sockets[who].wire.send(step["send"])
    socket = sockets[who]
    if step["awaits"] is None:
        return None
    if step["awaits"] == "close":
        return socket.close_code()
    if step["awaits"] == "hold":
        return socket.until(lambda socket: socket.state["hold"] == step["hold"])
    if step["awaits"] == "move":  # Updates that only say who is online come at no fixed point.
        while not (message := socket.next("update", "error")).get("moves", True):
            pass
        return message
    return socket.next(step["awaits"])
