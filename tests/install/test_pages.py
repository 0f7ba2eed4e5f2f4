"""The manifest, the worker's script, the icons and the preview picture."""

import re
import struct

import pytest

from tests.support.server import ROOT
from tests.support.stored import started

pytestmark = pytest.mark.django_db


def size_of(address):
    picture = (ROOT / address.removeprefix("/")).read_bytes()
    assert picture.startswith(b"\x89PNG")
    assert len(picture) < 100_000
    return "{}x{}".format(*struct.unpack(">II", picture[16:24]))


def preview(response):
    return dict(re.findall(r'<meta\sproperty="og:([\w:]+)"\scontent="([^"]*)"', response.text))


def test_a_link_has_a_picture_at_the_public_address(client, settings):
    settings.SNAKES_PUBLIC_URL = "https://games.test"
    for path in ("/", f"/g/{started().code}/"):
        tags = preview(client.get(path, headers={"Accept-Language": "es"}))
        assert tags["image"] == "https://games.test/static/img/preview.png"
        assert size_of("/static/img/preview.png") == f"{tags['image:width']}x{tags['image:height']}"
        assert tags["image:alt"] == "Un tablero con serpientes y escaleras"
        assert tags["title"]


@pytest.mark.parametrize("host", ["not a host", "[:::]"])
def test_a_page_survives_a_host_that_makes_no_address(client, host):
    assert client.get("/nowhere/", headers={"Host": host}).status_code in (400, 404)


@pytest.mark.parametrize(
    ("host", "secure", "offered"),
    [
        ("games.test", True, True),
        ("localhost:8000", False, True),
        ("[::1]:8000", False, True),
        ("games.test", False, False),
    ],
)
def test_only_a_secure_context_is_offered_the_app(client, host, secure, offered):
    page = client.get("/", secure=secure, headers={"Host": host}).text
    assert ('rel="manifest"' in page, "dist/install." in page) == (offered, offered)


def test_every_icon_is_the_size_that_it_claims(client):
    icons = client.get("/manifest.en.json").json()["icons"]
    assert [size_of(icon["src"]) for icon in icons] == [icon["sizes"] for icon in icons]
    assert {icon["purpose"] for icon in icons} == {"any", "maskable"}
    assert size_of(client.get("/apple-touch-icon.png").url) == "180x180"


@pytest.mark.parametrize("path", ["/manifest.es.json", "/offline.es.json"])
def test_they_hold_their_words_and_are_always_checked_for_changes(client, path):
    response = client.get(path, headers={"Accept-Language": "en"})
    assert "Serpientes y Escaleras" in response.text
    assert response["Cache-Control"] == "no-cache"
    assert client.get(path, headers={"If-None-Match": response["ETag"]}).status_code == 304


@pytest.mark.parametrize("path", ["/worker.js", "/worker.en.js", "/worker.es.js"])
def test_the_worker_holds_no_page_and_is_always_checked_for_changes(client, path):
    response = client.get(path)
    assert "<html" not in response.text
    assert response["Cache-Control"] == "no-cache"
    assert client.get(path, headers={"If-None-Match": response["ETag"]}).status_code == 304


def test_the_offline_pages_hold_the_game_only_when_asked(client):
    assert len(client.get("/offline.es.json").content) < 15_000
    pages = client.get("/offline.es.json?game=&board=5_2-9_20-4&board=nonsense").json()
    assert 'data-board="5_2-9_20-4"' in pages["game"]["html"]
    assert 'id="play-offline"' in pages["afterLink"]["html"]
    assert "Everybody on this screen" not in pages["game"]["html"]


def test_a_change_of_language_does_not_replace_the_worker(client):
    def worker(language):
        asked = {"Accept-Language": language}
        page = client.get("/", secure=True, headers=asked).text
        address = re.search('data-worker="(.*?)"', page)[1]
        return address, client.get(address, headers=asked).content

    assert worker("es") == worker("en")
