"""Headers and settings: whatever they hold, the answer is a result or a clear refusal."""

import os
import random
import socket
from ipaddress import ip_address, ip_network
from unittest.mock import patch

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.http import parse_cookie
from django.test import override_settings
from hypothesis import given, settings
from hypothesis import strategies as st

from snakes_site import environment
from snakes_site.serving import headers, proxies
from tests.support.waiting import PATIENCE

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)
FUZZED_REQUESTS = int(os.environ.get("FUZZED_REQUESTS", "300"))

TOKEN = b"a" * 32
UPGRADE = {
    b"Upgrade": b"websocket",
    b"Connection": b"Upgrade",
    b"Sec-WebSocket-Version": b"13",
    b"Sec-WebSocket-Key": b"A" * 22 + b"==",
    b"Origin": b"http://localhost",
}
FORM = {
    b"Content-Type": b"application/x-www-form-urlencoded",
    b"Cookie": b"csrftoken=" + TOKEN,
    b"X-CSRFToken": TOKEN,
}
REQUESTS = {
    "page": (b"GET /", {}),
    "file": (b"GET /static/img/icon.svg", {}),
    "form": (b"POST /language/", FORM),
    "login": (b"POST /admin/login/", FORM),
    "socket": (b"GET /ws/g/nothing/", UPGRADE),
}


def status(server, kind, extra, body=b"language=es"):
    start, usual = REQUESTS[kind]
    body = body if start.startswith(b"POST") else b""
    fields = {b"Host": b"localhost", b"Content-Length": b"%d" % len(body), **usual, **extra}
    lines = [start + b" HTTP/1.1", *(b"%b: %b" % field for field in fields.items()), b"", body]
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as connection:
        connection.sendall(b"\r\n".join(lines))
        with connection.makefile("rb") as answer:
            return int(answer.readline().split()[1])


@pytest.mark.parametrize(
    ("kind", "name", "value"),
    [
        ("page", b"Content-Type", b"a/b; x*=bogus''%ff"),
        ("page", b"Content-Type", b"a/b; x*0*=idna''%ff"),
        ("page", b"Content-Type", b"a/b; x*=1; x*0=2"),
        ("page", b"Content-Type", b'a/b; x="' + b";" * 8000),
        ("form", b"Content-Type", b"multipart/form-data; boundary=x; charset=punycode"),
        ("form", b"Content-Type", b"multipart/form-data; boundary=x; charset=hex"),
        ("form", b"Accept", b"a/b; x*=bogus''%ff"),
        ("page", b"Host", b"a" * 8000),
        ("socket", b"Sec-WebSocket-Protocol", b"\xff"),
        ("socket", b"Origin", b"http://\xff"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_malformed_header_gets_400(server, kind, name, value):
    assert status(server, kind, {name: value}) == 400


@pytest.mark.parametrize(
    ("kind", "name", "value", "expected"),
    [
        ("form", b"Content-Type", b"application/x-www-form-urlencoded;charset=UTF-8", 302),
        ("form", b"Accept", b"text/html,application/signed-exchange;v=b3;q=0.7,*/*;q=0.8", 302),
        ("form", b"Cookie", b'other="\\073"; \xc3\xb1=1; csrftoken=' + TOKEN, 302),
        ("page", b"Accept-Language", b"es-" * 4000, 200),
        ("page", b"Daphne-Root-Path", b"\xff", 200),
        ("socket", b"User-Agent", b"\xc3\xb1", 101),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_an_odd_but_harmless_header_is_let_through(server, kind, name, value, expected):
    assert status(server, kind, {name: value}) == expected


@pytest.mark.parametrize(("semicolons", "expected"), [(0, 302), (900, 400)])
def test_the_headers_inside_a_multipart_form_are_bounded_too(server, semicolons, expected):
    part = b'--x\r\nContent-Disposition: form-data; name="a%b"\r\n\r\n1\r\n' % (b";" * semicolons)
    multipart = {b"Content-Type": b"multipart/form-data; boundary=x"}
    assert status(server, "form", multipart, part * 500 + b"--x--") == expected


@pytest.mark.parametrize(("empty_parts", "expected"), [(0, 302), (2000, 400)])
def test_semicolons_in_a_file_count_only_where_they_could_be_headers(server, empty_parts, expected):
    file = b'--x\r\nContent-Disposition: form-data; name="a"; filename="a.csv"\r\n\r\n'
    body = b"--x\r\n" * empty_parts + file + b"1;2;;;\r\n" * 50_000 + b"--x--"
    multipart = {b"Content-Type": b'multipart/form-data; boundary="x"'}
    assert status(server, "form", multipart, body) == expected


NAMES = b"""Accept Accept-Encoding Accept-Language Content-Type Cookie Host If-Modified-Since
If-None-Match If-Range Origin Range Referer Sec-Fetch-Site Sec-WebSocket-Extensions
Sec-WebSocket-Protocol Sec-WebSocket-Version User-Agent X-CSRFToken X-Forwarded-For
X-Forwarded-Proto""".split()
PIECES = [
    *rb"""; , = " ' \ * % : / - . [ ] @ _ ( 0 1 q= nan inf null http:// https:// ::1 %ff %00 %s
    bytes= es text/html */* charset= utf-8 boundary= multipart/form-data; django_language=
    snakes_player= sessionid= messages= csrftoken= localhost GMT""".split(),
    *[b" ", b"\xff", b"\xb2", b"\x01", b"9" * 30, b"9" * 4400, b"Mon, 01 Jan ", b" 00:00:00 "],
]


def test_no_headers_cause_a_server_error(server):
    chance = random.Random(1)
    for _ in range(FUZZED_REQUESTS):
        kind = chance.choice(list(REQUESTS))
        extra = {
            name: b"".join(chance.choices(PIECES, k=chance.randint(1, 6)))[:5000]
            for name in chance.sample(NAMES, 2)
        }
        assert status(server, kind, extra) < 500, (kind, extra)


def pieced(*pieces):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=2), max_size=12).map("".join)


@seeded
@given(st.lists(st.binary(max_size=8) | st.sampled_from([b'a="\\\\', b";"])).map(b"".join))
def test_our_cookie_survives_any_neighbour_and_no_escape_does(neighbour):
    plain = headers.plain_cookies([neighbour, b"ours=1"])
    assert b"\\" not in plain
    assert parse_cookie(plain.decode("latin-1"))["ours"] == "1"


class TestForwardedAddresses:
    @pytest.fixture(autouse=True, scope="class")
    @classmethod
    def trusted(cls):
        networks = map(ip_network, ["127.0.0.1", "10.0.0.0/8", "::ffff:192.0.2.1"])
        with override_settings(SNAKES_TRUSTED_PROXIES=list(networks)):
            yield

    @pytest.mark.parametrize(
        ("peer", "hops", "client"),
        [
            ("127.0.0.1", "203.0.113.1:4711", "203.0.113.1"),
            ("127.0.0.1", "[2001:db8::1]:4711", "2001:db8::1"),
            ("127.0.0.1", "2001:db8::1%anything", "2001:db8::1"),
            ("::ffff:127.0.0.1", "::ffff:203.0.113.1", "203.0.113.1"),
            ("192.0.2.1", "203.0.113.1", "203.0.113.1"),
            ("127.0.0.1", "198.51.100.9, 203.0.113.1", "203.0.113.1"),
            ("127.0.0.1", "junk, 203.0.113.1, 10.0.0.2:80", "203.0.113.1"),
            ("127.0.0.1", "203.0.113.1, unknown", "127.0.0.1"),
            ("198.51.100.9", "203.0.113.1", "198.51.100.9"),
            ("127.0.0.1", "203.0.113.1" + ",10.0.0.2" * 100, "10.0.0.2"),
            ("", "203.0.113.1", ""),
        ],
    )
    def test_the_client_is_the_nearest_stranger(self, peer, hops, client):
        assert proxies.client_address(peer, hops) == client

    @seeded
    @given(pieced("10.0.0.2", "::", "ffff:", "[", "]", ":80", ",", " ", "%", "1.2.3.4"))
    def test_what_a_client_writes_never_replaces_what_the_proxy_saw(self, forged):
        assert proxies.client_address("127.0.0.1", f"{forged}, 203.0.113.1") == "203.0.113.1"
        assert ip_address(proxies.client_address("127.0.0.1", forged))


READERS = {
    "SNAKES_PUBLIC_URL": environment.public_url,
    "DATABASE_URL": environment.postgresql,
    "REDIS_URL": environment.redis,
    "SNAKES_TRUSTED_PROXIES": lambda: environment.networks("SNAKES_TRUSTED_PROXIES"),
    "SNAKES_GAMES_PER_MINUTE": lambda: environment.whole_number("SNAKES_GAMES_PER_MINUTE", 1),
    "SNAKES_PUSH": lambda: environment.flag("SNAKES_PUSH"),
}


def read(name, value):
    with patch.dict(os.environ, {name: value}):
        return READERS[name]()


@pytest.mark.parametrize("name", READERS)
@seeded
@given(
    scheme=st.sampled_from(["", "https://", "postgresql://", "redis://"]),
    rest=pieced(*"@:/?#[],%=&.\n", "::1", "host", "80", "%2F", "%ff", "db=", "²", "9" * 4400),
)
def test_a_setting_is_read_or_refused_in_one_line(name, scheme, rest):
    refusal = name
    try:
        read(name, (scheme + rest).replace("\0", ""))
    except ImproperlyConfigured as error:
        refusal = str(error)
    assert refusal.startswith(name)
    assert "\n" not in refusal


@pytest.mark.parametrize(
    ("address", "host", "port"),
    [
        ("db:5433", "db", "5433"),
        ("%2Fvar%2Frun%2FPG", "/var/run/PG", ""),
        ("h1:5432,h2:5433", "h1,h2", "5432,5433"),
        ("h1,[::1]:5433", "h1,::1", ",5433"),
        ("//var/run/pg", "/var/run/pg", ""),
    ],
)
def test_every_way_to_name_a_postgresql_server(address, host, port):
    database = read("DATABASE_URL", f"postgres://me:p@ss%2F@{address}/games?sslmode=require")
    wanted = {"HOST": host, "PORT": port, "NAME": "games", "USER": "me", "PASSWORD": "p@ss/"}
    assert database.items() >= (wanted | {"OPTIONS": {"sslmode": "require"}}).items()


def test_a_public_url_with_an_underscore_is_told_why():
    with pytest.raises(ImproperlyConfigured, match="underscore"):
        read("SNAKES_PUBLIC_URL", "http://my_pc:8000")
