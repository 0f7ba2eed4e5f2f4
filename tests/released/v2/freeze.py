"""Made the files in `v2/`, by playing on a checkout of the release (commit 0b790af).

    python -m tests.released.v2.freeze CHECKOUT

The files are never made again to get a test to pass. Their key and password protect nothing.
"""

import json
import re
import signal
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.released.frozen import (
    ADMINISTRATOR,
    SECRET_KEY,
    V2,
    answer,
    create_administrator,
    private_link,
    seeded_throws,
    without_times,
)
from tests.support.games import EVENTFUL, SHORTEST
from tests.support.push_service import PushService
from tests.support.server import MANAGE, Server, run
from tests.support.visitor import Visitor, code_in, play_out, take_turn

PEOPLE = ("ana", "ben", "eva", "tablet", "television", "stranger")


def play_games(server, board, ana, ben, eva, tablet, television, stranger):
    """The code of each game, by a name that says what it is. No robot is left on turn."""

    def started(*guests, host=ana, **choices):
        code = host.create(name="Ana", **choices)
        for guest, name in zip(guests, ("Begoña", "Søren", ""), strict=False):
            guest.join(code, name=name)
        return code

    def play(code, throws, turns=None, players=(ana, ben, eva)):
        server.script(*throws)
        sockets = [player.open(code) for player in players]
        for _ in range(turns or 0):
            take_turn(*sockets)
        if turns is None:
            play_out(*sockets)
        return code

    def does(player, code, action, **fields):
        code_in(player.post(f"/g/{code}/{action}/", **fields))
        return code

    def robot_answers(code, change):
        server.script((3, 4), (6, 2))
        socket = ana.open(code)
        socket.roll()
        change()
        socket.reach(2)
        return code

    games = {}
    games["lobby"] = lobby = started(ben, seats=5, token="cloud", board="medium")
    does(ana, lobby, "local", name="Íñigo", token="heart")
    does(ben, lobby, "robot")
    games["cancelled"] = does(ana, started(), "leave")
    games["table-lobby"] = started(ana, host=television, mode="screen", seats=3)
    games["started-early"] = does(ana, started(ben, seats=4), "start")

    first = play(started(ana, ben, eva, host=television, mode="screen", seats=3), SHORTEST)
    games["table-1"] = first
    games["table-2"] = play(ben.rematch(first), seeded_throws(2))
    games["table-3"] = play(eva.rematch(games["table-2"]), EVENTFUL, 4)

    slow, gone = started(ben), started(ben)
    games["stand-in"] = robot_answers(slow, lambda: does(ana, slow, "stand-in", seat=2))
    games["leaver"] = robot_answers(gone, lambda: does(ben, gone, "leave"))
    games["unlisted"] = does(ben, play(started(ben), SHORTEST), "leave")

    games["drawn"] = play(started(ben, board=board, dice=1, finish="reach"), EVENTFUL, 3)
    games["surprise"] = play(started(ben, board="surprise"), EVENTFUL, 3)
    little = {"board": "small", "dice": 1, "finish": "reach", "counting": "on", "page": "choices"}
    games["little-ones"] = play(started(mode="local", seats=6, name6="Zoë", **little), EVENTFUL, 7)

    games["withdrawn"] = does(ben, play(started(ben), EVENTFUL, 2), "withdraw")
    games["let-back-in"] = lost = started(ben)
    ana.open(lost)
    for visitor, reply in ((stranger, "no"), (tablet, "yes")):
        does(visitor, lost, "ask", seat=2)
        does(ana, lost, "answer", request_id=ana.record(lost)["request"], answer=reply)
    games["notified"] = started(eva)
    games["transcript"] = started(ben, eva, seats=3, board="small", dice=1, finish="reach")
    return games


def conversation(code):
    def send(who, awaits, **message):
        return {"who": who, "send": json.dumps(message), "awaits": awaits}

    for who in ("ana", "ben", "eva", "stranger"):
        yield {"who": who, "connect": code, "after": 0, "awaits": "update"}
    yield send("stranger", "error", type="react", reaction="heart")
    yield send("ana", "error", type="react", reaction="rude")
    for reaction in ("heart", "wow", "luck"):
        yield send("ben", "reaction", type="react", reaction=reaction)
    yield send("ben", "error", type="react", reaction="sad")
    for message in ({"type": "watching", "shown": 0}, {"type": "hidden"}):
        yield send("eva", None, **message)
        yield send("eva", "pong", type="ping")
    for after, thrower in enumerate(["ana", "ben", "ben", "eva", "ana"]):
        yield send(thrower, "move", type="roll", after=after)
        yield from ({"who": who, "awaits": "move"} for who in PEOPLE[:3] if who != thrower)
    yield {"who": "tablet", "connect": code, "after": 3, "awaits": "update"}


def freeze(checkout, folder, push_service):
    push = {"service": push_service.url, "grace": 3600, "timeout": 10}
    rig = {"computer_pause": 0.05, "stand_in_seconds": 0, "push": push}
    server = Server(folder / "data", cwd=checkout, rig=rig, SNAKES_GAMES_PER_MINUTE=None)
    server.folder.mkdir()
    (server.folder / "secret_key").write_text(SECRET_KEY, encoding="utf-8")
    visitors = {who: Visitor(server.url) for who in PEOPLE}
    ana, eva = visitors["ana"], visitors["eva"]
    server.start()
    try:
        board = code_in(ana.post("/boards/", side=7, jumps="4-14, 9-31, 40-12, 47-30"))
        games = play_games(server, board, **visitors)
        eva.post("/push/on/", **push_service.mailbox("eva").fields).raise_for_status()
        push_key = re.search('data-key="([^"]*)"', eva.get("/").text)[1]
        V2.write("push.json", {"service": push_service.url, "key": push_key})
        create_administrator(server)
        server.stop(signal.SIGTERM)

        server.start()  # Nobody is online now, as when the tests open the data.
        backup = (*MANAGE, "backup", V2.folder / "backup")
        run(*backup, cwd=checkout, **server.settings).check_returncode()
        described = {}
        for name, code in games.items():
            V2.write(f"records/{name}.json", ana.record(code))
            seats = {who: visitor.record(code)["you"] for who, visitor in visitors.items()}
            links = {who: private_link(visitors[who], code) for who in seats if seats[who]}
            described[name] = {"code": code, "seats": seats, "links": links}
        V2.write("games.json", described)
        V2.write("boards.json", {"ana": board})
        cookies = {who: dict(visitor.http.cookies) for who, visitor in visitors.items()}
        V2.write("people.json", {"cookies": cookies, "administrator": ADMINISTRATOR})

        dice, sockets = [[2, 1], [6, 1], [5, 1], [1, 1], [3, 1]], {}
        server.script(*dice)
        steps = [
            {**step, "gets": without_times(answer(step, visitors, sockets))}
            for step in conversation(games["transcript"])
        ]
        V2.write("transcript.json", {"dice": dice, "steps": steps})
    finally:
        server.stop()
        for visitor in visitors.values():
            visitor.close()
    with closing(sqlite3.connect(V2.folder / "backup/games.sqlite3")) as database:
        dump = "\n".join(database.iterdump())
    (V2.folder / "database.sql").write_text(dump + "\n", encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, PushService() as service:
        freeze(Path(sys.argv[1]).resolve(), Path(scratch), service)
