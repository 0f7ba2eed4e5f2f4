"""Titles, the list of a browser's boards, and dropping one."""

import re
from unittest.mock import patch

import pytest
from django.test import Client
from django.utils.html import escape

from game.boards.views import boards as views
from game.models import DrawnBoard, Game
from game.play import records
from game.play.views.home import LISTED_BOARDS
from tests.boards.test_drawn_boards import typed_in

pytestmark = pytest.mark.django_db

TITLE = '<b>Zoo & "co"</b> 100%s'


def save(client, title="", jumps="3-12"):
    return client.post("/boards/", {"side": 5, "jumps": jumps, "title": title})


def play(client, address):
    choices = {"page": "choices", "mode": "local", "board": address.split("/")[2]}
    return client.post("/games/", choices).url


def links_in(response):
    return re.findall(r'href="(/b/\w+/)"', response.text)


def test_a_title_is_shown_as_text_wherever_the_board_is_named(client):
    address = save(client, f" {TITLE} ").url
    code = DrawnBoard.objects.get(title=TITLE).code
    lobby = client.post("/games/", {"page": "choices", "board": code, "seats": 3}).url
    pages = [
        address,
        "/",
        "/?lists",
        "/new/",
        f"/new/length/?board={code}",
        "/boards/yours/",
        lobby,
    ]
    for page in pages:
        text = client.get(page).text
        assert escape(TITLE) in text, page
        assert "<b>Zoo" not in text, page
        assert "Drawn board" not in text, page


def test_boards_without_titles_are_told_apart(client):
    codes = [save(client, jumps=jumps).url.split("/")[2] for jumps in ("3-12", "4-12")]
    page = client.get("/new/", headers={"Accept-Language": "es"}).text
    assert all(f"Tablero {code[:4]}" in page for code in codes)


def test_a_refused_title_keeps_the_drawing_and_the_reverse(client):
    for title, jumps, says in [("x" * 41, "3-12", "up to 40"), ("Zoo", "3-", "read “3-”")]:
        response = save(client, title, jumps)
        assert (response.status_code, typed_in(response)) == (400, jumps)
        assert says in response.text
        assert f'value="{title}"' in client.get(response.context["here"]).text
    assert not DrawnBoard.objects.exists()


def test_saving_again_changes_the_title_only_if_one_is_given(client):
    assert len({save(client, title).url for title in ("Zoo", "Farm", "")}) == 1
    assert DrawnBoard.objects.get().title == "Farm"


def test_only_the_author_renames_or_drops_a_board(client):
    address, stranger = save(client, "Zoo").url, Client()
    for action in ("title/", "drop/"):
        assert address + action in client.get(address).text
        assert address + action not in stranger.get(address).text
        assert stranger.post(address + action, {"title": "Mine"}).status_code == 403
        assert client.get(address + action).status_code == 405
        assert client.post(f"/b/CDFHJKMNPQRT/{action}").status_code == 404
    assert client.post(f"{address}title/", {"title": "x" * 41}).status_code == 400
    assert (DrawnBoard.objects.get().title, links_in(client.get("/"))) == ("Zoo", [address])
    for title in ("Farm", ""):
        assert client.post(f"{address}title/", {"title": title}).url == address
        assert DrawnBoard.objects.get().title == title


def test_a_dropped_board_leaves_its_authors_pages_and_harms_no_game(client):
    address = save(client, "Zoo").url
    game_page = play(client, address)
    code = Game.objects.get().code
    before = records.load([code])
    for _ in range(2):  # The second is a double tap.
        assert client.post(f"{address}drop/").url == "/boards/yours/"
    assert client.get("/boards/yours/").text.count("“Zoo” is no longer") == 1
    for page in ("/", "/new/", "/boards/yours/"):
        assert address.split("/")[2] not in client.get(page).text, page
    assert records.load([code]) == before
    assert client.get(game_page).status_code == 200
    assert Client().get(address).status_code == 200
    assert play(Client(), address).startswith("/g/")


def test_every_board_is_reached_from_the_home_page_and_few_are_painted(client):
    save(client)
    browser = DrawnBoard.objects.get().browser
    DrawnBoard.objects.bulk_create(
        DrawnBoard(side=5, jumps=[], browser=browser) for _ in range(199)
    )
    newest_first = [drawn.get_absolute_url() for drawn in DrawnBoard.objects.order_by("-pk")]
    save(Client())

    home = client.get("/")
    assert links_in(home) == newest_first[:LISTED_BOARDS]
    assert home.text.count('class="board-picture"') == LISTED_BOARDS
    assert 'href="/boards/yours/"' in home.text
    assert 'href="/boards/yours/"' in client.get("/new/").text
    listing = client.get("/boards/yours/")
    assert links_in(listing) == newest_first
    assert 'class="board-picture"' not in listing.text

    with patch.object(views, "BOARDS_PER_PAGE", 150):
        assert 'href="?page=2"' in client.get("/boards/yours/").text
        assert links_in(client.get("/boards/yours/?page=2")) == newest_first[150:]
