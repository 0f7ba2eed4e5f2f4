"""On the internet: a public URL and a TLS proxy."""

import asyncio
import json
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPSConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import httpx
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from tests.deployment.shipped import UNIT_SETTINGS
from tests.support.programs import Nginx, has_ipv6
from tests.support.visitor import code_in, play_out
from tests.support.waiting import PATIENCE

PUPILS = 300


def test_a_game_through_nginx_with_tls(new_server, visit):
    nginx = Nginx()
    server = new_server(
        SNAKES_PUBLIC_URL=nginx.url,
        SNAKES_TRUSTED_PROXIES=UNIT_SETTINGS["SNAKES_TRUSTED_PROXIES"],
        SNAKES_GAMES_PER_MINUTE=1,
    )
    nginx.upstream_port = server.port
    with nginx:
        ana, ben = visit(nginx.url, tls=nginx.tls), visit(nginx.url, tls=nginx.tls)
        code = ana.create()
        assert ana.field(f"/g/{code}/", "invite-link") == f"{nginx.url}/g/{code}/"
        ben.join(code)
        sockets = [ana.open(code), ben.open(code)]
        play_out(*sockets)
        assert sockets[1].moves == ana.record(code)["moves"]
        assert {cookie.secure for cookie in ana.http.cookies.jar} == {True}
        assert "max-age" in ana.get("/").headers["strict-transport-security"]
        with pytest.raises(InvalidStatus):
            ana.connect(code, origin=nginx.url.replace("https", "http"))
        if has_ipv6():
            socket.create_connection(("::1", nginx.port)).close()
    assert visit(server.url).get("/healthz").status_code == 200


class Upstream(BaseHTTPRequestHandler):
    """Holds sockets open at no cost, where hundreds of real spectators would tax the machine."""

    protocol_version = "HTTP/1.1"

    def do_GET(self):
        self.send_response_only(101 if "Upgrade" in self.headers else 204)
        self.end_headers()
        self.close_connection = "Upgrade" not in self.headers


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has a second loopback address")
def test_nginx_limits_each_address_but_leaves_room_for_a_school(many_open_files):
    with ExitStack() as stack:
        upstream = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Upstream))
        Thread(target=upstream.serve_forever, daemon=True).start()
        stack.callback(upstream.shutdown)
        nginx = Nginx()
        nginx.upstream_port = upstream.server_port
        tls = stack.enter_context(nginx).tls

        def client_at(address):
            client = HTTPSConnection(
                "127.0.0.1", nginx.port, context=tls, source_address=(address, 0), timeout=PATIENCE
            )
            return stack.enter_context(closing(client))

        def ask(client, path="/", **headers):
            client.request("GET", path, headers=headers)
            response = client.getresponse()
            response.read()
            return response.status

        school = client_at("127.0.0.2")
        assert {ask(school) for _ in range(PUPILS * 5)} == {204}
        crowd = [ask(client_at("127.0.0.2"), Upgrade="websocket") for _ in range(PUPILS * 4 + 1)]
        assert crowd == [101] * PUPILS * 4 + [429]
        assert ask(client_at("127.0.0.2"), "/static/css/common/base.css") == 204
        assert ask(client_at("127.0.0.1"), Upgrade="websocket") == 101


def test_a_school_on_one_address_gets_in_through_nginx(many_open_files, new_server):
    """All the pupils arrive at once, and every socket is still open when the first one rolls."""
    nginx = Nginx()
    # One busy process plays every pupil, and on a slow machine it is late to answer pings.
    proxied = {"SNAKES_PUBLIC_URL": nginx.url, "SNAKES_TRUSTED_PROXIES": "127.0.0.1"}
    server = new_server(rig={"ping_seconds": 600}, **proxied)
    nginx.upstream_port = server.port
    token = "t" * 32
    options = {
        "base_url": nginx.url,
        "cookies": {"csrftoken": token},
        "headers": {"X-CSRFToken": token, "Origin": nginx.url},
        "timeout": PATIENCE * 4,
        "trust_env": False,
    }

    async def play(tls, everybody):
        async with httpx.AsyncClient(verify=tls, **options) as pupil:
            code = code_in(await pupil.post("/games/", data={"mode": "local"}))
            cookie = {"Cookie": f"snakes_player={pupil.cookies['snakes_player']}"}
            address = f"{nginx.url.replace('http', 'ws')}/ws/g/{code}/?after=0"
            secure = {"ssl": tls, "origin": nginx.url, "proxy": None, "open_timeout": PATIENCE * 4}
            async with connect(address, additional_headers=cookie, **secure) as wire:
                await everybody.wait()
                (await pupil.get("/static/img/icon.svg")).raise_for_status()
                await everybody.wait()
                await wire.send(json.dumps({"type": "roll", "after": 0}))
                async for message in wire:
                    if moves := json.loads(message)["moves"]:
                        return moves[0]["number"]
        return None

    async def school():
        tls, everybody = nginx.tls, asyncio.Barrier(PUPILS)
        return await asyncio.gather(*(play(tls, everybody) for _ in range(PUPILS)))

    with nginx, ThreadPoolExecutor(1) as thread:  # Playwright may be running a loop on this thread.
        assert thread.submit(asyncio.run, school()).result() == [1] * PUPILS


def test_nginx_answers_the_challenge_that_renews_its_certificate(server, visit):
    nginx = Nginx()
    nginx.upstream_port = server.port
    challenge = nginx.folder / "webroot/.well-known/acme-challenge/token"
    challenge.parent.mkdir(parents=True)
    challenge.write_text("proof", encoding="utf-8")
    with nginx:
        authority = visit(f"http://127.0.0.1:{nginx.http_port}")
        assert authority.get("/.well-known/acme-challenge/token").text == "proof"
        assert authority.get("/.well-known/acme-challenge/other").status_code == 404
        assert authority.get("/g/?a").headers["location"] == "https://snakes.example.org/g/?a"


@pytest.mark.parametrize(
    ("proxies", "forwarded", "statuses"),
    [
        (None, ["203.0.113.1", "203.0.113.2"], [302, 429]),
        ("127.0.0.1", ["203.0.113.1", "203.0.113.2:4711"], [302, 302]),
        ("127.0.0.1", ["203.0.113.1", "198.51.100.9, 203.0.113.1"], [302, 429]),
        ("127.0.0.1,10.0.0.0/8", ["203.0.113.1, 10.0.0.2", "junk, 203.0.113.1"], [302, 429]),
    ],
    ids=["no proxy", "two clients", "a forged first hop", "two proxies"],
)
def test_forwarded_addresses_count_only_from_a_proxy(
    new_server, visit, proxies, forwarded, statuses
):
    server = new_server(SNAKES_TRUSTED_PROXIES=proxies, SNAKES_GAMES_PER_MINUTE=1)
    clients = [visit(server.url, **{"X-Forwarded-For": hops}) for hops in forwarded]
    assert [client.post("/games/").status_code for client in clients] == statuses


def test_a_public_url_shuts_out_other_names(new_server, visit):
    server = new_server(SNAKES_PUBLIC_URL="http://Snakes.example.org:80/")
    assert visit(server.url, Host="elsewhere.example.org").get("/").status_code == 400
    ana = visit(server.url)
    page = f"/g/{ana.create()}/"
    assert ana.field(page, "invite-link") == f"http://snakes.example.org{page}"
