"""A code is a key, so no log holds a whole one. Nor does any hold a visitor's address."""

import logging
import re
import sys
from urllib.parse import quote

import httpx
import pytest

from snakes_site.serving.logs import PrivateFormatter
from tests.support.programs import Caddy, Nginx
from tests.support.server import free_port
from tests.support.visitor import code_in
from tests.support.waiting import until

CODE = "CDFHJKMNPQRT"


def test_the_games_log_has_only_the_start_of_each_code(server, visit):
    ana, logged = visit(server.url), len(server.log)
    codes = {
        "g": ana.create(mode="local"),
        "c": code_in(ana.post("/classes/")),
        "b": code_in(ana.post("/boards/", side=5, jumps="2-9")),
        "q": code_in(ana.post("/questions/", title="Sums", text="1 + 1\t2\n2 + 2\t4")),
    }
    ana.open(codes["g"])
    for kind, code in codes.items():
        wide = "".join(chr(ord(letter) + 0xFEE0) for letter in code)
        spaced = f"{code[:4]} {code[4:8]} {code[8:]}"
        for typed in (code, code.lower(), spaced, spaced.replace(" ", "-"), quote(wide)):
            ana.get(f"/{kind}/{typed}/")
        ana.get(f"/{code}")
        ana.http.post(f"{server.url}/{kind}/{code}/")  # Django logs the missing CSRF token.
    ana.get("/the-end")
    until(lambda: "/the-end" in server.log[logged:])
    assert f"Game {codes['g'][:4]}... created" in server.log
    log = server.log[logged:].upper()
    assert "%EF%BC" not in log
    for code in codes.values():
        assert code[:4] in log
        assert code[4:8] not in log
        assert code[8:] not in log


@pytest.mark.parametrize(
    "line",
    [
        f"Application instance <Task> for connection <WebSocketProtocol client=['203.0.113.9', 51] "
        f"path=b'/ws/g/{CODE}/'> took too long to shut down and was killed.",
        "dropping connection to peer tcp4:203.0.113.9:51 with abort=True: WebSocket ping timeout",
        "dropping connection to peer tcp6:2001:db8::203:51 with abort=True",
    ],
)
def test_a_librarys_warning_or_a_traceback_gives_nothing_away(line):
    error = KeyError(CODE)
    record = logging.makeLogRecord({"msg": line, "exc_info": (KeyError, error, None)})
    text = PrivateFormatter().format(record)
    assert "KeyError: 'CDFH...'" in text
    assert not re.search("JKMN|203", text)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has a second loopback address")
@pytest.mark.parametrize("proxy", [Nginx, Caddy])
def test_a_proxy_logs_an_outage_with_no_code_or_address(proxy):
    proxy = proxy()
    proxy.upstream_port = free_port()
    with proxy:
        transport = httpx.HTTPTransport(verify=proxy.tls, local_address="127.0.0.77")
        headers = {"Referer": f"{proxy.url}/c/{CODE}/"}
        with httpx.Client(transport=transport, headers=headers, trust_env=False) as pupil:
            for path in (f"/g/{CODE}/", f"/ws/c/{CODE}/", f"/{CODE.lower()}", f"/?board={CODE}"):
                assert pupil.get(proxy.url + path).status_code == 502
        if isinstance(proxy, Nginx):
            with httpx.Client(trust_env=False) as pupil:
                assert pupil.get(f"http://127.0.0.1:{proxy.http_port}/q/{CODE}/").status_code == 301

        def logs():
            return "".join(path.read_text(encoding="utf-8") for path in proxy.folder.glob("*log"))

        until(lambda: len(re.findall(r"\b502\b", logs())) >= 4, "the outage to be logged")
        assert CODE not in logs().upper()
        assert "127.0.0.77" not in logs()
