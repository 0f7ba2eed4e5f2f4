"""A fake push service on loopback.

It checks the signature of each message, and can refuse it, fail or hang. A `Mailbox` decrypts the
message as a browser would. A `FirefoxLink` passes it on to a real Firefox.
"""

import json
import secrets
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random
from threading import Event, Thread
from typing import NamedTuple

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode as decode
from django.utils.http import urlsafe_base64_encode as encode
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from tests.support.waiting import until

HANG = "hang"
HANG_UP = "hang up"


class Push(NamedTuple):
    message: dict
    headers: dict
    key: str  # The public key of the sender, which signed the claims.
    claims: dict


class Reply(NamedTuple):
    status: int
    headers: dict | None = None
    body: str = ""


class Mailbox:
    """A browser's subscription, with the keys that only the browser has."""

    def __init__(self, endpoint, seed=None):
        self.endpoint = endpoint
        self.pushes = []
        self.answers = []  # Each is a status, a Reply, HANG or HANG_UP. After them comes 201.
        chance = Random(seed)
        self._key = ec.derive_private_key(1 + chance.getrandbits(248), ec.SECP256R1())
        self._auth = chance.randbytes(16)

    @property
    def fields(self):
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        return {"endpoint": self.endpoint, "p256dh": encode(point), "auth": encode(self._auth)}

    @property
    def titles(self):
        return [push.message["title"] for push in self.pushes]

    def wait_for(self, count):
        until(lambda: len(self.pushes) >= count, f"push {count}")
        return self.pushes[count - 1]

    def take(self, headers, body):
        text = http_ece.decrypt(body, private_key=self._key, auth_secret=self._auth)
        answer = self.answers.pop(0) if self.answers else 201
        self.pushes.append(Push(json.loads(text), headers, *_verified(headers["Authorization"])))
        return answer


def _verified(authorization):
    token, key = authorization.removeprefix("vapid t=").split(",k=")
    signed, _, signature = token.rpartition(".")
    r, s = (int.from_bytes(half) for half in (decode(signature)[:32], decode(signature)[32:]))
    sender = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decode(key))
    sender.verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(SHA256()))
    return key, json.loads(decode(signed.split(".")[1]))


class PushService(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.mailboxes = {}
        self.released = Event()

    def mailbox(self, name=None):
        """Make a subscription. The same name always gives the same keys."""
        path = f"/{name or secrets.token_urlsafe()}"
        self.mailboxes[path] = Mailbox(self.url + path, seed=path)
        return self.mailboxes[path]

    def __enter__(self):
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.released.set()
        self.shutdown()
        self.server_close()


class FirefoxLink:
    """The websocket over which Firefox subscribes and gets its messages, as it does at Mozilla."""

    def __init__(self, service):
        self.mailboxes = []  # One for each subscription that Firefox has made, oldest first.
        self._service = service
        self._server = serve(self._talk, "127.0.0.1", 0, subprotocols=["push-notification"])
        self._connection = None
        self._browser_id = secrets.token_hex(16)

    @property
    def preferences(self):
        """The preferences that point Firefox here, and allow every site to notify."""
        return {
            "dom.push.serverURL": f"ws://127.0.0.1:{self._server.socket.getsockname()[1]}/",
            "dom.push.testing.allowInsecureServerURL": True,
            "dom.push.connection.enabled": True,
            "dom.push.retryBaseInterval": 100,
            "permissions.default.desktop-notification": 1,
            "alerts.useSystemBackend": False,
        }

    def forget_the_browser(self):
        """Give Firefox a new identity, which makes it drop all of its subscriptions."""
        self._browser_id = secrets.token_hex(16)
        self._connection.close()

    def send(self, kind, **fields):
        self._connection.send(json.dumps({"messageType": kind, "status": 200, **fields}))

    def _talk(self, connection):
        self._connection = connection
        with suppress(ConnectionClosed):
            for request in map(json.loads, connection):
                match request:
                    case {"messageType": "hello"}:
                        self.send("hello", uaid=self._browser_id, use_webpush=True)
                    case {"messageType": "register", "channelID": channel}:
                        mailbox = _FirefoxMailbox(self, channel, f"{self._service.url}/{channel}")
                        self._service.mailboxes[f"/{channel}"] = mailbox
                        self.mailboxes.append(mailbox)
                        self.send("register", channelID=channel, pushEndpoint=mailbox.endpoint)
                    case {"messageType": "unregister", "channelID": channel}:
                        self.send("unregister", channelID=channel)

    def __enter__(self):
        Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()


class _FirefoxMailbox:
    def __init__(self, link, channel, endpoint):
        self.endpoint = endpoint
        self.has_expired = False
        self._link = link
        self._channel = channel

    def take(self, headers, body):
        if self.has_expired:
            return 410
        _verified(headers["Authorization"])
        message = {"data": encode(body), "headers": {"encoding": headers["Content-Encoding"]}}
        version = secrets.token_hex()
        self._link.send("notification", channelID=self._channel, version=version, **message)
        return 201


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        answer = self.server.mailboxes[self.path].take(dict(self.headers), body)
        if answer == HANG:
            self.server.released.wait()
        elif answer != HANG_UP:
            self._reply(answer if isinstance(answer, Reply) else Reply(answer))

    def _reply(self, reply):
        body = reply.body.encode()
        self.send_response(reply.status)
        for header in {"Content-Length": str(len(body)), **(reply.headers or {})}.items():
            self.send_header(*header)
        self.end_headers()
        with suppress(ConnectionError):  # The sender reads only the start of a long body.
            self.wfile.write(body)

    def log_message(self, *details):
        pass
