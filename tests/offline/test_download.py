"""The file that `GET /download/` gives."""

import json
import random
import re
from html import unescape

import pytest

from game.boards.services import save_board
from game.common.errors import RefusedError
from game.core.board import Board
from game.core.questions import Question
from game.core.rules import Rules
from game.kinds.questions.kind import Questions
from game.offline import page
from game.play.setups import Setup
from game.questions.choices import STOCK_SETS
from tests.support.stored import new_game

pytestmark = pytest.mark.django_db


def data_in(html):
    return json.loads(re.search('<script id="offline"[^>]*>(.*?)</script>', html)[1])


def with_questions(questions):
    kind = Questions.of(questions)
    return Setup(kind.rules(2, 2, "reach", Rules().board), kind=kind)


def test_it_is_an_attachment_in_the_requests_language_that_refers_to_nothing(client):
    response = client.get("/download/?questions=times", headers={"Accept-Language": "es"})
    assert response["Content-Disposition"] == 'attachment; filename="Serpientes y Escaleras.html"'
    markup = re.sub(r"<script.*?</script>", "", response.text, flags=re.DOTALL)
    assert "Esta partida se queda en este dispositivo" in markup
    assert re.findall(r'(?:href|src|action)="(?!#|data:|")[^"]*', markup) == []
    assert "csrf" not in markup


def test_every_ready_set_fits(client):
    for name in STOCK_SETS:
        response = client.get("/download/", {"questions": name})
        assert (name, response.status_code) == (name, 200)
        assert len(response.content) <= 400_000


def test_the_most_crowded_board_fits():
    squares = random.Random(1).sample(range(2, 100), 60)
    board = Board(10, dict(zip(squares[::2], squares[1::2], strict=True)))
    html = page.for_download(Setup(Rules(finish="reach", board=board), "drawn")).html
    assert len(html.encode()) <= 400_000
    assert all(f'id="jump-{start}"' in html for start in board.jumps)


def test_the_largest_set_fits_without_the_other_boards():
    questions = [Question(f"What is the word for thing {n}?", (f"word {n}",)) for n in range(2000)]
    html = page.for_download(with_questions(questions)).html
    assert len(html.encode()) <= 400_000
    assert (len(data_in(html)["deck"]["cards"]), len(data_in(html)["games"])) == (2000, 1)


def test_a_set_that_cannot_fit_is_refused():
    questions = [Question(f"{n} {'long ' * 40}", ("yes",), ("no",)) for n in range(2000)]
    with pytest.raises(RefusedError, match="do not fit in one file"):
        page.for_download(with_questions(questions))


def test_a_question_stays_text():
    text = "</script><!-- <b>Is 1 < 2?"
    html = page.for_download(with_questions([Question(text, ("<i>yes",), ("no",))])).html
    assert data_in(html)["deck"]["cards"][0][0] == text
    assert "<b>Is" not in html


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("hand=3", "This kind of game needs the site"),
        ("board=nowhere", "find that board"),
        ("dice=3", "Choose one die or two"),
    ],
)
def test_a_refusal_is_a_page_that_says_why(client, query, reason):
    response = client.get(f"/download/?{query}")
    assert (response.status_code, reason in response.text) == (400, True)
    assert "Content-Disposition" not in response


def test_a_games_code_does_not_give_its_answers(client):
    setup = with_questions([Question("Which?", ("this",), ("that",))])
    game = new_game(setup.rules, setup.kind, browser="ana")
    assert client.get(f"/download/?like={game.code}&questions=same").status_code == 400


def test_a_sets_page_warns_beside_the_link(client):
    link = re.search('<a[^>]*id="download-game".*?</a>', client.get("/q/times/").text, re.DOTALL)[0]
    assert "/download/?questions=times" in link
    assert "It holds the answers" in link


def test_a_boards_page_links_to_a_file_that_has_the_board(client):
    drawn = save_board(Board(5, {3: 12, 14: 4}), "", "", "<Our> board")
    link = re.search('id="download-game"\\s+href="(.*?)"', client.get(f"/b/{drawn.code}/").text)[1]
    html = client.get(unescape(link)).text
    assert re.search(r'value="5_3-12_14-4"\s+checked', html)
    assert "&lt;Our&gt; board" in html
