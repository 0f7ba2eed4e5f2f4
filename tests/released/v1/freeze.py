"""Made the files in `v1/`, by playing on a checkout of the release (commit bd92f48).

    python -m tests.released.v1.freeze CHECKOUT

The files are never made again to get a test to pass. Their key and password protect nothing.
"""

import json
import signal
import sys
import tempfile
from pathlib import Path

from tests.released.frozen import (
    ADMINISTRATOR,
    SECRET_KEY,
    V1,
    answer,
    create_administrator,
    private_link,
    seeded_throws,
)
from tests.support.games import EVENTFUL, EVENTFUL_SEATS, SHORTEST
from tests.support.server import Server
from tests.support.visitor import Visitor, code_in, play_out, take_turn


def play_games(server, ana, ben, tablet):
    """The code of each game, by a name that says what it is."""

    def started(*names):
        code = ana.create(name=names[0])
        ben.join(code, name=names[1])
        return code

    def play(code, throws, turns=None, players=(ana, ben)):
        server.script(*throws)
        sockets = [player.open(code) for player in players]
        for _ in range(turns or 0):
            take_turn(*sockets)
        if turns is None:
            play_out(*sockets)
        return code

    games = {
        "waiting": ana.create(name="Begoña"),
        "running": play(started("José Ñandú", "Zoë <b>&'\"🐍"), EVENTFUL, 6),
        "finished": play(started("Ana", ""), EVENTFUL),
        "long": play(started("Ana", "Ben"), seeded_throws(11), 60),
        "one-screen": play(ana.create(mode="local", name="Inés", name2="Raúl"), EVENTFUL, 5, [ana]),
        "shared-seat": play(started("Ana", "Ben"), EVENTFUL, 4),
        "series-1": play(started("María", "Íñigo"), SHORTEST),
        "transcript": started("Ana", "Andrés"),
        "robot": ana.create(mode="computer", name="Ana"),
    }
    games["series-2"] = play(ben.rematch(games["series-1"]), EVENTFUL)
    games["series-3"] = play(ana.rematch(games["series-2"]), EVENTFUL, 3)

    server.script((3, 4), (6, 2))  # Robot answers, and then it is the person's turn.
    socket = ana.open(games["robot"])
    socket.roll()
    socket.reach(2)

    path, token = private_link(ben, games["shared-seat"]).split("#")
    code_in(tablet.post(path, token=token))
    return games


def conversation(code):
    def roll(who, after, awaits):
        return {"who": who, "send": json.dumps({"type": "roll", "after": after}), "awaits": awaits}

    yield {"who": "stranger", "connect": "CDFH34JK79MN", "after": 0, "awaits": "close"}
    for who in ("ana", "ben", "stranger"):
        yield {"who": who, "connect": code, "after": 0, "awaits": "update"}
    yield {"who": "ana", "send": '{"type": "ping"}', "awaits": "pong"}
    yield {"who": "ana", "send": '{"type": "dance"}', "awaits": "error"}
    yield from (roll("stranger", 0, "error"), roll("ben", 0, "error"), roll("ana", 3, "error"))
    for after, seat in enumerate(EVENTFUL_SEATS):
        thrower, opponent = ("ana", "ben") if seat == 1 else ("ben", "ana")
        yield roll(thrower, after, "move")
        yield {"who": opponent, "awaits": "move"}
    yield roll("ben", len(EVENTFUL), "error")
    yield {"who": "tablet", "connect": code.lower(), "after": 9, "awaits": "update"}


def freeze(checkout, folder):
    rig = {"computer_pause": 0.05}
    server = Server(folder / "data", cwd=checkout, rig=rig, SNAKES_GAMES_PER_MINUTE=None)
    server.folder.mkdir()
    for place in (server.folder, V1.folder):
        (place / "secret_key").write_text(SECRET_KEY + "\n", encoding="utf-8")
    visitors = {who: Visitor(server.url) for who in ("ana", "ben", "tablet", "stranger")}
    server.start()
    try:
        games = play_games(server, *(visitors[who] for who in ("ana", "ben", "tablet")))
        create_administrator(server)
        server.stop(signal.SIGTERM)
        with server.sqlite() as database:
            dump = "\n".join(database.iterdump())
        (V1.folder / "database.sql").write_text(dump + "\n", encoding="utf-8")

        server.start()  # Nobody is online now, as when the tests open the data.
        described = {}
        for name, code in games.items():
            V1.write(f"records/{name}.json", visitors["ana"].record(code))
            seats = {who: visitor.record(code)["you"] for who, visitor in visitors.items()}
            links = {who: private_link(visitors[who], code) for who in seats if seats[who]}
            described[name] = {"code": code, "seats": seats, "links": links}
        V1.write("games.json", described)
        cookies = {who: dict(visitor.http.cookies) for who, visitor in visitors.items()}
        V1.write("people.json", {"cookies": cookies, "administrator": ADMINISTRATOR})

        server.script(*EVENTFUL)
        sockets = {}
        steps = conversation(games["transcript"])
        steps = [{**step, "gets": answer(step, visitors, sockets)} for step in steps]
        V1.write("transcript.json", {"dice": EVENTFUL, "steps": steps})
    finally:
        server.stop()
        for visitor in visitors.values():
            visitor.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        freeze(Path(sys.argv[1]).resolve(), Path(scratch))
