"""What freezing a release and testing against it have in common."""

import json
import random
import sys
from pathlib import Path

from tests.support.server import run

HERE = Path(__file__).parent
V1 = HERE / "v1"


def read(name):
    return json.loads((V1 / name).read_text(encoding="utf-8"))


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
    if "connect" in step:
        sockets[who] = visitors[who].connect(step["connect"], step["after"])
    elif "send" in step:
        sockets[who].wire.send(step["send"])
    socket = sockets[who]
    if step["awaits"] == "close":
        return socket.close_code()
    if step["awaits"] == "move":  # Updates that only say who is online come at no fixed point.
        while not (message := socket.next("update", "error")).get("moves", True):
            pass
        return message
    return socket.next(step["awaits"])
