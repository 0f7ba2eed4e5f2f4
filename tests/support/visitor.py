"""A person with a cookie jar, who speaks the public interface as an outside program would."""

import json
import re
import ssl
import time
from contextlib import ExitStack, suppress

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.waiting import PATIENCE


class Visitor:
    def __init__(self, url, tls=None, **headers):
        self.url = url
        self.tls = tls
        self.http = httpx.Client(
            verify=tls or False, headers=headers, timeout=PATIENCE, trust_env=False
        )
        self._sockets = ExitStack()

    def close(self):
        self._sockets.close()
        self.http.close()

    def get(self, path):
        return self.http.get(self.url + path)

    def post(self, path, /, **fields):
        if "csrftoken" not in self.http.cookies:
            self.get("/")
        fields["csrfmiddlewaretoken"] = self.http.cookies["csrftoken"]
        return self.http.post(self.url + path, data=fields, headers={"Origin": self.url})

    def create(self, **fields):
        return code_in(self.post("/games/", **fields))

    def join(self, code, **fields):
        assert code_in(self.post(f"/g/{code}/join/", **fields)) == code

    def rematch(self, code):
        return code_in(self.post(f"/g/{code}/rematch/"))

    def record(self, code):
        return self.get(f"/g/{code}/record.json").raise_for_status().json()

    def field(self, path, element_id):
        return re.search(f'id="{element_id}" value="([^"]*)"', self.get(path).text)[1]

    @property
    def cookie_header(self):
        return {"Cookie": "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())}

    def connect(self, code, after=0, url=None, **options):
        """A socket that has not been read from yet."""
        url = url or self.url
        if self.tls:  # This client reads TLS 1.3's tickets as it writes, and may lose its request.
            self.tls.maximum_version = ssl.TLSVersion.TLSv1_2
        options = {"origin": url, "ssl": self.tls, "proxy": None, "close_timeout": 0.2, **options}
        address = f"{url.replace('http', 'ws', 1)}/ws/g/{code}/?after={after}"
        wire = connect(address, additional_headers=self.cookie_header, max_queue=None, **options)
        return Socket(self._sockets.enter_context(wire))

    def open(self, code, after=0, **options):
        """A socket that has had its first update."""
        socket = self.connect(code, after, **options)
        socket.next("update")
        return socket


class Socket:
    def __init__(self, wire):
        self.wire = wire
        self.state = None
        self.moves = []  # Exactly as they came, so that a repeat or a gap would show.

    @property
    def numbers(self):
        return [move["number"] for move in self.moves]

    @property
    def online(self):
        return self.column("online")

    def column(self, field):
        return [player[field] for player in self.state["players"]]

    def send(self, **message):
        self.wire.send(json.dumps(message))

    def receive(self, timeout=PATIENCE):
        message = json.loads(self.wire.recv(timeout))
        if message["type"] == "update":
            self.state = message
            self.moves += message["moves"]
        return message

    def next(self, *types):
        while (message := self.receive())["type"] not in types:
            pass
        return message

    def until(self, condition, timeout=PATIENCE):
        deadline = time.monotonic() + timeout
        while not condition(self):
            self.receive(deadline - time.monotonic())
        return self.state

    def reach(self, number, timeout=PATIENCE):
        return self.until(lambda socket: socket.state["last"] >= number, timeout)

    def roll(self):
        """The move that a roll made, or the code of its error."""
        after = self.state["last"]
        self.send(type="roll", after=after)
        while self.state["last"] == after:
            if (message := self.next("update", "error"))["type"] == "error":
                return message["code"]
        return self.moves[-1]

    def drain(self):
        """Read all that the server has sent so far, and return the errors among it."""
        self.send(type="ping")
        errors = []
        while (message := self.next("pong", "error"))["type"] == "error":
            errors.append(message["code"])
        return errors

    def close_code(self):
        with suppress(ConnectionClosed):
            while True:
                self.receive()
        return self.wire.close_code


def code_in(response):
    assert response.status_code == 302, response.text
    return response.headers["location"].split("/")[-2]


def take_turn(*sockets):
    """Whoever is on turn rolls, and everybody sees it."""
    turn = sockets[0].state["turn"]
    move = next(socket for socket in sockets if turn in socket.state["you"]).roll()
    assert isinstance(move, dict), move
    for socket in sockets:
        socket.reach(move["number"])
    return move


def play_out(*sockets):
    while sockets[0].state["status"] == "playing":
        take_turn(*sockets)
