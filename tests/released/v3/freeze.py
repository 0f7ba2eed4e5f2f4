"""Made the files in `v3/`, by playing on a checkout of the release (commit 992491e).

    python -m tests.released.v3.freeze CHECKOUT

The files are never made again to get a test to pass. Their key and passwords protect nothing.
"""

import json
import re
import signal
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.released.documents import documents
from tests.released.frozen import (
    ADMINISTRATOR,
    SECRET_KEY,
    V3,
    answer,
    create_administrator,
    private_link,
    without_times,
)
from tests.released.playing import Table, does
from tests.support.games import SHORTEST
from tests.support.server import MANAGE, Server, run
from tests.support.visitor import Visitor

DEVICES = {
    "lesson": {
        "tablet": ["Íñigo", "Zoë"],
        "amir": ["Amir"],
        "bea": ["Bea"],
        "chen": ["陈"],
        "dora": ["=Dora"],
    },
    "paused": {"eli": ["Eli"], "fay": ["Fay"], "gil": ["Gil"]},
    "ended": {"hugo": ["Hugo"], "ines": ["Inés"]},
    "transcript": {"jon": ["Jon"], "kim": ["Kim"]},
}
PEOPLE = ["ana", "ben", "teacher", "phone", "spare", "stranger"]
PEOPLE += [who for devices in DEVICES.values() for who in devices]

LISTS = {
    "capitals": """Unit 3
Question;Notes;Answer;Wrong answer;Wrong answer
Capital of Peru?;easy;Lima;Cusco;Arequipa
Capital of Chile?;;Santiago;Arica;Valparaíso
Capital of Ecuador?;;Quito;Cuenca;Guayaquil
Capital of Atlantis?;ask Marta;;Poseidonia;Thera
Capital of Colombia?;;Bogotá;Cali;Medellín
Capital of Brazil?;hard;Brasília;Recife;São Paulo
Capital of Uruguay?;;Montevideo;Salto;Rivera
;;Sucre;Oruro;Potosí
Capital of Paraguay?;;Asunción;Luque;Pilar
Capital of Venezuela?;;Caracas;Mérida;Coro
Capital of Cuba?;;Havana;Holguín;Matanzas
Capital of Canada?;;Ottawa;Toronto;Québec""",
    "words": "perro - dog\ngato - cat\npájaro - bird\nniño - child\nárbol - tree",
    "all-of-the-above": """Pregunta;A;B;C;D;Respuesta correcta
¿Cuál es un mamífero?;El perro;La ballena;El gato;Todas las anteriores;D
¿Cuál es un ave?;La rana;El cóndor;El atún;Todas las anteriores;B
¿Cuál es par?;2;3;4;Todas las anteriores;1,3""",
    "talking": "A film you liked\nYour best day\nA place <far> & away",
    "removed": "7 × 8; 56; 54; 63\n6 × 7; 42; 36; 48\n9 × 9; 81; 72; 99",
    # With one question, the wire messages do not depend on the order in which a set is asked.
    "transcript": "Question;Answer;Wrong answer;Wrong answer\n5² + 1;26;11;53",
}

MODERATOR = {"username": "moderator", "password": ADMINISTRATOR["password"]}
MAKE_MODERATOR = f"""
from django.contrib.auth.models import Permission, User
allowed = ["view_game", "rename_player", "view_questionset", "view_classroom"]
user = User.objects.create_user(**{MODERATOR}, is_staff=True)
user.user_permissions.set(Permission.objects.get(codename=name) for name in allowed)
"""

SLOW = [(1, 2), (2, 1)] * 20
FAST = [(6, 5), (1, 2), (5, 4), (2, 1), (6, 4), (1, 3)] * 10


class Site:
    """What has been made so far, each by a name that says what it is. No robot is left on turn."""

    def __init__(self, server, people):
        self.server, self.people, self.teacher = server, people, people["teacher"]
        self.sets, self.games, self.classes = {}, {}, {}

    def keep_set(self, name, key):
        self.sets[name] = {"id": key, "removed": False}
        V3.write(f"sets/{name}.json", self.teacher.get(f"/q/{key}/questions.json").json())

    def fields(self, choices):
        """`choices` name their set, and a form takes its id."""
        name = choices.get("questions")
        return choices | ({"questions": self.sets[name]["id"]} if name else {})

    def game(self, name, **choices):
        code = self.people["ana"].create(name="Ana", **self.fields(choices))
        if "mode" not in choices:
            self.people["ben"].join(code, name="Begoña")
        self.games[name] = {"code": code, "choices": choices}

    def rematch(self, name, earlier):
        code = self.people["ben"].rematch(self.games[earlier]["code"])
        self.games[name] = {**self.games[earlier], "code": code}

    def table(self, name, throws, players=("ana", "ben")):
        self.server.script(*throws)
        game = self.games[name]
        questions = game["choices"].get("questions")
        key = questions and V3.read(f"sets/{questions}.json")
        return Table(game["code"], [self.people[who] for who in players], key)

    def classroom(self, name, **choices):
        code = does(self.teacher, "/classes/", **self.fields(choices))
        self.classes[name] = {"code": code, "choices": choices}
        for who, names in DEVICES[name].items():
            fields = dict(zip(["name", "name2"], names, strict=False))
            does(self.people[who], f"/c/{code}/join/", **fields)

    def steer(self, name, action, /, **fields):
        return does(self.teacher, f"/c/{self.classes[name]['code']}/{action}/", **fields)

    def pupils(self, name):
        return self.teacher.get(f"/c/{self.classes[name]['code']}/report.json").json()["pupils"]

    def deal(self, name, round_number, throws):
        """Yield the tables of a new round."""
        self.steer(name, "start")
        choices = self.classes[name]["choices"]
        for number, code in enumerate(dict.fromkeys(one["game"] for one in self.pupils(name)), 1):
            game = f"{name}-{round_number}-{number}"
            self.games[game] = {"code": code, "choices": choices, "class": name}
            yield self.table(game, throws, self.seats(code))

    def seats(self, code):
        replies = {who: one.get(f"/g/{code}/record.json") for who, one in self.people.items()}
        seats = {who: reply.json()["you"] for who, reply in replies.items() if reply.is_success}
        return {who: own for who, own in seats.items() if own}


def make_sets(site):
    for name, text in LISTS.items():
        site.keep_set(name, does(site.teacher, "/questions/", title=f"Año 5: {name}", text=text))
    site.keep_set("stock", "add-10")


def play_questions(site):
    for name in ("questions-1", "questions-finished"):  # Ana misses one, and wins with four more.
        site.game(name, questions="capitals")
        site.table(name, [(6, 1), (1, 2), *SHORTEST[1:]]).play(False, False, *[True] * 4)
    site.rematch("questions-2", "questions-1")
    site.table("questions-2", SLOW).play(True, True)

    site.game("words", questions="words", board="small", mode="computer")
    site.game("all-of-the-above", questions="all-of-the-above", board="small")
    site.game("talking", questions="talking", board="small", mode="local", name2="Søren")
    site.game("removed", questions="removed", board="small")
    site.game("stock", questions="stock", board="small")
    for name in ("words", "all-of-the-above", "talking", "removed", "stock"):
        site.table(name, SLOW).play(False, True)
    site.teacher.post(f"/q/{site.sets['removed']['id']}/remove/")
    site.sets["removed"]["removed"] = True
    site.game("transcript-questions", questions="transcript", board="medium")


def play_tactics(site):
    site.game("tactics-sharp", hand=3, robots="sharp", board="medium", mode="computer", seats=3)
    site.table("tactics-sharp", SLOW).play(True, True)
    site.game("tactics-finished", hand=3, board="small", finish="reach")
    site.table("tactics-finished", FAST).play_out()
    site.game("tactics-lobby", hand=3, robots="sharp", board="small", seats=3)
    site.server.script(*[(face, 1) for face in (1, 2, 4, 3, 5, 5)])
    site.game("transcript-tactics", hand=3, board="small")


def play_others(site, board):
    site.game("drawn", board=board, dice=1, finish="reach")
    site.game("surprise", board="surprise", finish="reach")
    site.game("counting", board="small", dice=1, finish="reach", counting="on", mode="local")
    site.game("adding", board="small", finish="reach", counting="add", page="choices")
    site.game("renamed", board="small", finish="reach")
    for name in ("drawn", "surprise", "counting", "adding", "renamed"):
        site.table(name, SLOW).play(True, True)

    code = site.games["renamed"]["code"]
    does(site.people["ana"], f"/g/{code}/name/", seat=1, name="Ana María")
    with closing(Visitor(site.server.url)) as moderator:
        moderator.post("/admin/login/", **MODERATOR)
        number = len(site.games)
        path = f"/admin/game/game/{number}/seats/2/name/"
        version = re.search('name="version" value="([^"]*)"', moderator.get(path).text)[1]
        does(moderator, path, version=version, name="Bego")
    site.games["renamed"]["number"] = number


def teach(site):
    site.classroom("ended", title="4º A", questions="words", board="small")
    for table in site.deal("ended", 1, FAST):
        table.play(False, True, True, False)
        table.play_out()
    site.keep_set("most-missed", site.steer("ended", "practise"))
    site.steer("ended", "end")

    site.classroom("lesson", title="5º B", questions="capitals", board="medium")
    for table in site.deal("lesson", 1, SLOW):
        table.play(True, False, False)
    for table in site.deal("lesson", 2, SLOW):
        table.play(False, True)
    # The devices that are not shared sit at two tables, and each table loses one pupil to Robot.
    alone = dict(zip(list(DEVICES["lesson"])[1:], site.pupils("lesson")[2:], strict=True))
    removed = alone["amir"]
    slow = next(one for one in alone.values() if one["game"] != removed["game"])
    site.steer("lesson", "remove", pupil=removed["id"])
    site.steer("lesson", "stand-in", pupil=slow["id"])
    site.steer("lesson", "rename", pupil=site.pupils("lesson")[1]["id"], name="Zoë R.")
    for name in ("lesson-2-1", "lesson-2-2", "lesson-2-3"):
        site.table(name, SLOW, site.seats(site.games[name]["code"])).play(True)
    lesson = site.classes["lesson"]
    does(site.people["spare"], f"/c/{lesson['code']}/ask/", name="Íñigo")
    wall = site.teacher.get(f"/c/{lesson['code']}/").text
    lesson["request_id"] = int(re.search(r'name="request_id" value="(\d+)"', wall)[1])

    site.classroom("paused", hand=3, robots="sharp", board="small", size=1)
    for table in site.deal("paused", 1, SLOW):
        table.play(True)
    site.steer("paused", "pause")
    site.steer("paused", "close")

    site.classroom("transcript", questions="transcript", board="medium")
    list(site.deal("transcript", 1, SLOW))

    for name, one in site.classes.items():
        wall = site.teacher.get(f"/c/{one['code']}/").text
        link = re.search(r'id="teacher-link"\s+value="([^"]*)"', wall)[1]
        one["link"] = link.removeprefix(site.server.url)
        one["devices"] = list(DEVICES[name])
    path, token = lesson["link"].split("#")
    does(site.people["phone"], path, token=token)


def conversations(games, classes):
    def send(who, awaits, **message):
        return {"who": who, "send": json.dumps(message), "awaits": awaits}

    def connect(game, *people, after=0, awaits="update"):
        code = games[game]["code"]
        return [{"who": who, "connect": code, "after": after, "awaits": awaits} for who in people]

    def roll(who, other, after, **choice):
        moved = send(who, "move", type="roll", after=after, **choice)
        return [moved, {"who": other, "awaits": "move"}]

    def steer(action, who, hold):
        post = {"who": "teacher", "post": f"/c/{classes['transcript']['code']}/{action}/"}
        return [post, {"who": who, "awaits": "hold", "hold": hold}]

    seats = games["transcript-1-1"]["seats"]
    first, second = sorted(seats, key=seats.get)
    return {
        "questions": [
            *connect("transcript-questions", "ana", "ben"),
            send("ana", "error", type="roll", after=0),
            send("ana", "error", type="roll", after=0, answer=3),
            send("ben", "error", type="roll", after=0, answer=0),
            *roll("ana", "ben", 0, answer=0),
            *roll("ben", "ana", 1, answer=1),
            *roll("ana", "ben", 2, answer=2),
            *connect("transcript-questions", "stranger", after=2),
        ],
        "tactics": [
            *connect("transcript-tactics", "ana", "ben"),
            send("ana", "error", type="roll", after=0),
            send("ana", "error", type="roll", after=0, die=6),
            *roll("ana", "ben", 0, die=4),
            *roll("ben", "ana", 1, die=5),
            send("ana", "error", type="roll", after=1, die=1),
            *connect("transcript-tactics", "stranger", after=1),
        ],
        "class": [
            *connect("transcript-1-1", "stranger", awaits="close"),
            *connect("transcript-1-1", first, second, "teacher"),
            send("teacher", "error", type="roll", after=0, answer=0),
            *roll(first, second, 0, answer=0),
            *steer("pause", second, "paused"),
            send(second, "error", type="roll", after=1, answer=1),
            *steer("resume", second, None),
            *roll(second, first, 1, answer=1),
            *steer("start", first, "ended"),
            send(first, "error", type="roll", after=2, answer=0),
        ],
    }


def freeze(checkout, folder):
    server = Server(folder / "data", cwd=checkout, rig={"computer_pause": 0.01})
    server.folder.mkdir()
    (server.folder / "secret_key").write_text(SECRET_KEY, encoding="utf-8")
    people = {who: Visitor(server.url) for who in PEOPLE}
    site = Site(server, people)

    def manage(*command):
        run(*MANAGE, *command, cwd=checkout, **server.settings).check_returncode()

    server.start()
    try:
        create_administrator(server)
        manage("shell", "-c", MAKE_MODERATOR)
        drawing = {"side": 6, "jumps": "4-14, 9-21, 30-12", "title": "La montaña"}
        board = does(people["ana"], "/boards/", **drawing)
        make_sets(site)
        play_questions(site)
        play_tactics(site)
        play_others(site, board)
        teach(site)
        server.stop(signal.SIGTERM)

        server.start()  # Nobody is online now, as when the tests open the data.
        manage("backup", V3.folder / "backup")
        for game in site.games.values():
            game["seats"] = site.seats(game["code"])
            holders = [] if "class" in game else game["seats"]
            game["links"] = {who: private_link(people[who], game["code"]) for who in holders}
        V3.write("games.json", site.games)
        V3.write("sets.json", site.sets)
        V3.write("classes.json", site.classes)
        V3.write("boards.json", {"ana": {"id": board, **drawing}})
        people["stranger"].get("/")
        cookies = {who: dict(visitor.http.cookies) for who, visitor in people.items()}
        staff = {"administrator": ADMINISTRATOR, "moderator": MODERATOR}
        V3.write("people.json", {"cookies": cookies, **staff})
        for name, content in documents(V3, people).items():
            V3.write(name, content)

        for name, steps in conversations(site.games, site.classes).items():
            dice, sockets = [[3, 2]] * 10, {}  # All alike, because a refused roll may use one up.
            server.script(*dice)
            got = [{**step, "gets": without_times(answer(step, people, sockets))} for step in steps]
            V3.write(f"transcripts/{name}.json", {"dice": dice, "steps": got})
    finally:
        server.stop()
        for visitor in people.values():
            visitor.close()
    with closing(sqlite3.connect(V3.folder / "backup/games.sqlite3")) as database:
        dump = "\n".join(database.iterdump())
    (V3.folder / "database.sql").write_text(dump + "\n", encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        freeze(Path(sys.argv[1]).resolve(), Path(scratch))
