"""On the internet: a public URL, a TLS proxy and a service manager."""

import os
import re
import socket
import sys
from contextlib import ExitStack
from http.client import HTTPSConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.programs import Nginx, has_ipv6, require
from tests.support.server import MANAGE, ROOT, run
from tests.support.visitor import play_out
from tests.support.waiting import PATIENCE

UNIT = (ROOT / "deploy/snakes-ladders.service").read_text(encoding="utf-8")
ENV_FILE = (ROOT / "deploy/snakes.env").read_text(encoding="utf-8")
UNIT_SETTINGS = dict(re.findall(r"(?m)^(?:Environment=)?([A-Z_]+)=(.*)", UNIT + ENV_FILE))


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
def test_nginx_holds_more_sockets_than_debian_allows_but_limits_each_address():
    with ExitStack() as stack:
        upstream = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Upstream))
        Thread(target=upstream.serve_forever, daemon=True).start()
        stack.callback(upstream.shutdown)
        nginx = Nginx()
        nginx.upstream_port = upstream.server_port
        tls = stack.enter_context(nginx).tls

        def ask(source, **headers):
            client = HTTPSConnection(
                "127.0.0.1", nginx.port, context=tls, source_address=(source, 0), timeout=PATIENCE
            )
            stack.callback(client.close)
            client.request("GET", "/", headers=headers)
            return client.getresponse().status

        crowd = [ask("127.0.0.2", Upgrade="websocket") for _ in range(301)]
        assert crowd == [101] * 300 + [429]
        assert {ask("127.0.0.1", Upgrade="websocket") for _ in range(100)} == {101}
        assert ask("127.0.0.1") == 204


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


def test_check_deploy_is_clean_with_the_units_settings(tmp_path):
    settings = UNIT_SETTINGS | {"SNAKES_DATA_DIR": tmp_path}
    result = run(*MANAGE, "check", "--deploy", "--fail-level", "WARNING", **settings)
    assert "no issues" in result.stdout, result.stderr


def test_systemd_accepts_the_unit(tmp_path):
    unit = tmp_path / "snakes-ladders.service"
    unit.write_text(
        UNIT.replace("/opt/snakes/bin/snakes-ladders", str(ROOT / "manage.py")), encoding="utf-8"
    )
    result = run(require("systemd", "systemd-analyze"), "verify", unit)
    assert (result.returncode, unit.name in result.stderr) == (0, False), result.stderr


def test_the_service_has_a_home_that_libpq_may_look_in():
    """libpq gives up on TLS if it is denied ~/.postgresql, but not if that is merely absent."""
    assert "\nProtectHome=tmpfs\n" in UNIT
    assert UNIT_SETTINGS["HOME"] == "/var/lib/" + re.search("StateDirectory=(.*)", UNIT)[1]


def test_snakes_manage_gives_a_command_the_settings_of_the_service(tmp_path):
    extra = """DATABASE_URL=postgresql://db/x?a=1&b=$2\nSNAKES_SECRET_KEY="a b="\nREDIS_URL='r'"""
    (tmp_path / "snakes.env").write_text(ENV_FILE + extra, encoding="utf-8")
    script = (
        (ROOT / "deploy/snakes-manage").read_text(encoding="utf-8").replace("/etc/", f"{tmp_path}/")
    )
    (tmp_path / "runuser").write_text('#!/bin/sh\necho "$@"; env', encoding="utf-8")
    (tmp_path / "runuser").chmod(0o755)
    result = run("sh", "-c", script, "-", "prune", PATH=f"{tmp_path}:{os.environ['PATH']}")
    command, *environment = result.stdout.splitlines()
    assert command == "-u snakes -- /opt/snakes/bin/snakes-ladders prune"
    wanted = UNIT_SETTINGS | {
        "DATABASE_URL": "postgresql://db/x?a=1&b=$2",
        "SNAKES_SECRET_KEY": "a b=",
        "REDIS_URL": "r",
    }
    assert set(environment) >= {f"{name}={value}" for name, value in wanted.items()}
