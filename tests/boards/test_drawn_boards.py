"""Drawing a board over HTTP: what is read, what is refused, and what is kept."""

import html
import re
from datetime import timedelta
from itertools import product

import pytest
from django.test import Client
from django.utils import timezone

from game.boards.jumps import LONGEST_TEXT, read_jumps, write_jumps
from game.core.board import KATA_BOARD, Board
from game.core.lengths import figures
from game.core.rules import DICE_COUNTS, FINISHES, Rules
from game.core.stock import STOCK_BOARDS
from game.models import DrawnBoard, Game
from tests.support.server import ROOT

pytestmark = pytest.mark.django_db

WALL = ", ".join(f"{square}-1" for square in range(10, 22))  # No throw clears twelve snakes.
# Every throw of two dice leads to 99, and from there each bounces onto a ladder back to 99.
NEEDS_REACH = ", ".join(f"{square}-99" for square in (*range(2, 13), *range(89, 99)))


def save(client, side=5, jumps="3-12, 14-4", **options):
    return client.post("/boards/", {"side": side, "jumps": jumps}, **options)


def typed_in(response):
    return html.unescape(re.search(r"(?s)<textarea.*?>\n(.*?)</textarea>", response.text)[1])


def test_a_saved_board_can_be_seen_played_and_copied_by_anybody(client):
    address = save(client, jumps="14→4\n3→12").url
    drawn = DrawnBoard.objects.get()
    assert (address, drawn.board) == (f"/b/{drawn.code}/", Board(5, {3: 12, 14: 4}))
    stranger = Client()
    page = stranger.get(address).text
    assert f'value="http://testserver{address}"' in page
    assert 'id="snake-14"' in page
    assert typed_in(stranger.get("/boards/", {"from": drawn.code})) == "3-12, 14-4"
    assert stranger.get(address.lower()).url == address


def test_the_button_plays_under_rules_that_work(client):
    page = client.get(save(client, side=10, jumps=NEEDS_REACH).url).text
    fields = dict(re.findall(r'name="(board|dice|finish)" value="(\w+)"', page))
    assert (fields["dice"], fields["finish"]) == ("2", "reach")
    assert client.post("/games/", fields | {"finish": "bounce"}).status_code == 400
    assert client.post("/games/", fields).status_code == 302
    assert Game.objects.get().board_choice == fields["board"]


@pytest.mark.parametrize(
    ("side", "jumps", "says"),
    [
        (5, "3-12, 12-4", "See square 12."),
        (5, "3-12, 3-14", "See square 3."),
        (5, "3-26, 25-1, 0-2", "See squares 0, 25, 26."),
        (5, "7-7", "See square 7."),
        (5, ", ".join(f"{n}-20" for n in range(1, 17)), "See square 16."),
        (5, WALL, "stuck for ever. See squares 10, 11, 12"),
        (5, "3-12, </textarea><b>", "“&lt;/textarea&gt;&lt;b&gt;”"),
        (4, "3-12", "from 5 to 10"),
        ("", "3-12", "from 5 to 10"),
        (5, "1-2 " * LONGEST_TEXT, "too long"),
    ],
)
def test_a_refusal_says_why_and_keeps_the_drawing(client, side, jumps, says):
    response = save(client, side, jumps)
    assert (response.status_code, typed_in(response)) == (400, jumps)
    assert says in response.text
    assert not DrawnBoard.objects.exists()


def test_saving_again_gives_the_same_link_and_postpones_pruning(client):
    address = save(client).url
    DrawnBoard.objects.update(created_at=timezone.now() - timedelta(days=99))
    assert save(client, jumps="14-4 3-12").url == address
    assert DrawnBoard.objects.get().created_at > timezone.now() - timedelta(days=1)
    assert save(Client()).url != address  # It must be on their home page too.


def test_saving_is_limited_like_new_games(client, settings):
    settings.SNAKES_GAMES_PER_MINUTE = 2
    *allowed, refused = (save(client, jumps=f"3-{end}") for end in (10, 11, 12))
    assert [response.status_code for response in allowed] == [302, 302]
    assert (refused.status_code, refused["Retry-After"], typed_in(refused)) == (429, "60", "3-12")
    assert save(client, jumps="3-12", REMOTE_ADDR="192.0.2.7").status_code == 302


@pytest.mark.parametrize("path", ["/b/CDFHJKMNPQRT/", "/b/x/", "/boards/?from=%00"])
def test_a_missing_board_is_explained(client, path):
    response = client.get(path)
    assert (response.status_code, "find that board" in response.text) == (404, True)


def test_the_preview_has_the_known_figures_in_the_readers_language(client):
    drawing = {"side": 10, "jumps": write_jumps(KATA_BOARD.pairs)}
    answer = client.get("/boards/preview/", drawing, headers={"Accept-Language": "es"}).json()
    mean, _shortest, first = re.findall(r"<dd>\s*(.*?)\s*</dd>", answer["verdict"])
    assert (mean, first) == ("43,8", "51,1%")
    assert answer["art"].count("data-track") == len(answer["jumps"]) == 21


def test_the_preview_paints_a_board_that_cannot_be_won_and_marks_its_faults(client):
    answer = client.get("/boards/preview/", {"side": 5, "jumps": WALL}).json()
    assert answer["at_fault"] == list(range(10, 22))
    assert "stuck for ever" in answer["verdict"]
    assert 'data-jump="10-1"' in answer["art"]


def test_the_manuals_lengths_and_examples_are_true():
    manual = (ROOT / "docs/boards.md").read_text(encoding="utf-8")
    for name, board in STOCK_BOARDS.items():
        ways = (Rules(2, dice, finish, board) for dice, finish in product(DICE_COUNTS, FINISHES))
        lengths = " | ".join(f"{figures(rules).mean_throws:.1f}" for rules in ways)
        assert f"| `{name}` | {board.goal} | {lengths} |" in manual
    lines, table = re.findall(r"(?s)```text\n(.*?)```", manual)
    assert set(map(read_jumps, [*lines.splitlines(), table])) == {((3, 12), (14, 4))}


def test_the_preview_paints_what_it_can_around_a_mistake(client):
    drawing = {"side": 5, "jumps": "3-12, 9-99, 20-\n7,8,9\n14-4"}
    answer = client.get("/boards/preview/", drawing).json()
    assert (answer["jumps"], answer["readable"]) == (None, [[3, 12], [9, 99], [14, 4]])
    assert set(re.findall(r'data-jump="(.*?)"', answer["art"])) == {"3-12", "14-4"}


@pytest.mark.parametrize(("name", "board"), STOCK_BOARDS.items())
def test_a_drawing_can_start_from_a_stock_board(client, name, board):
    response = client.get("/boards/", {"from": name})
    assert Board(response.context["side"], read_jumps(typed_in(response))) == board
