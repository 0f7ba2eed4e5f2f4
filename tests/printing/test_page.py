"""What the page to print contains, through Django's test client."""

import re
from html import unescape
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.test import Client

from game.boards.services import save_board
from game.common.invites import Link
from game.core.board import Board
from game.models import DrawnBoard
from tests.questions.samples import delimited
from tests.questions.test_pages import contents, save

pytestmark = pytest.mark.django_db

WORDS = [[f"word {number}", f"palabra {number}"] for number in range(40)]
# One die can never get past these six snakes.
WALL = Board(6, {head: head - 15 for head in range(20, 26)})


def new_set(client, rows):
    return save(client, title="Unit 3", text=delimited(rows)).split("/")[2]


def parts(page, opening, closing):
    return re.findall(rf"(?s){opening}(.*?){closing}", page)


def sheets(page, kind=r"\w+"):
    return parts(page, f'<section class="sheet {kind}-sheet">', "</section>")


def options_by_number(page, kind):
    """Read the cards or the key as {number: {letter: text}}."""
    cells = "".join(sheets(page, kind)).split('<b class="number">')[1:]
    option = r'(?s)class="letter">(\w)</bdi>\s*<span dir="auto">(.*?)</span>'
    return {
        int(cell.partition("<")[0]): {
            letter: unescape(text) for letter, text in re.findall(option, cell)
        }
        for cell in cells
    }


def scan(response):
    """Return the address in the page's QR code."""
    url = response.context["link"].url
    assert Link(url).qr_code in response.text
    return url


@pytest.mark.parametrize(
    ("query", "said", "unsaid"),
    [
        ("", ["Roll two dice", "Land exactly on 100", "bounce back"], "Take a card"),
        ("board=small&dice=1&finish=reach", ["Roll the die", "Get to 36 first"], "bounce back"),
        ("questions=times&dice=1", ["Check the key", "Get to 100 first"], "Roll the die"),
        ("hand=3&board=medium", ["Roll three dice each", "Land exactly on 64"], "go again"),
    ],
)
def test_the_board_has_the_rules_that_were_chosen_and_six_counters(client, query, said, unsaid):
    (board,) = sheets(client.get(f"/print/?{query}").text, "board")
    assert [words for words in said if words not in board] == []
    assert unsaid not in board
    assert len(set(re.findall(r'href="#token-(\w+)"', board))) == 6


@pytest.mark.parametrize(
    "rows",
    [
        WORDS,
        [["Question", "A", "B", "C", "D", "Correct answer"], ["Even?", "5", "6", "7", "8", "2,4"]],
        [["<b>¿Sí?</b>", "sí & <i>", "si"], ["ما هذا؟", "كتاب", "قلم", "باب"]],
    ],
    ids=["borrowed answers", "two right answers", "markup and Arabic"],
)
def test_the_key_names_every_right_option_of_each_card_and_no_other(client, rows):
    key = new_set(client, rows)
    page = client.get(f"/print/?questions={key}").text
    cards, answers = options_by_number(page, "card"), options_by_number(page, "key")
    questions = contents(client, f"/q/{key}/")["questions"]
    assert list(cards) == list(answers) == list(range(1, len(questions) + 1))
    for number, question in enumerate(questions, 1):
        right = {letter: one for letter, one in cards[number].items() if one in question["right"]}
        assert answers[number] == right
        assert len(right) == len(question["right"])
        assert len(cards[number]) - len(right) == (len(question["wrong"]) or 3)
    assert "<i>" not in page


def test_the_options_are_shuffled_the_same_way_whoever_prints_them_and_however(client):
    key = new_set(client, WORDS)
    page = client.get(f"/print/?questions={key}").text
    again = Client().get(f"/print/?questions={key.lower()}&board=small&ink=low").text
    assert options_by_number(page, "card") == options_by_number(again, "card")
    assert set().union(*options_by_number(page, "key").values()) == set("ABCD")


def test_a_talking_game_has_cards_and_no_key(client):
    key = new_set(client, [["A film you liked"], ["A place you went"]])
    page = client.get(f"/print/?questions={key}").text
    assert options_by_number(page, "card") == {1: {}, 2: {}}
    assert (len(sheets(page)), sheets(page, "key")) == (2, [])
    assert "read it aloud" in sheets(page, "board")[0]


def test_the_largest_set_is_printed_whole(client):
    key = new_set(client, [[f"{n} + 1", str(n + 1)] for n in range(2000)])
    page = client.get(f"/print/?questions={key}").text
    assert len(options_by_number(page, "card")) == len(options_by_number(page, "key")) == 2000
    assert len(sheets(page)) == 1 + 134 + 20
    assert "and 134 pages of cards" in page


def test_no_sheet_and_no_qr_code_leads_to_a_teachers_set(client):
    key = new_set(client, WORDS)
    response = client.get(f"/print/?questions={key}&board=medium")
    assert key not in "".join(sheets(response.text))
    assert scan(response) == "http://testserver/new/?board=medium&dice=2&finish=reach"
    assert "questions=times" in scan(client.get("/print/?questions=times"))


def test_a_surprise_is_the_same_board_after_a_reload_and_in_the_game_that_its_code_opens(client):
    response = client.get("/print/?board=surprise&dice=1&ink=low", follow=True)
    ((address, _),) = response.redirect_chain
    assert sheets(client.get(address).text) == sheets(response.text)
    assert "ink-low" in response.text

    pupil, link = Client(), scan(response)
    choices = dict(parse_qsl(urlsplit(link).query))
    assert pupil.get(link).context["values"].items() >= choices.items()
    game = pupil.post("/games/", choices, follow=True)
    assert game.context["rules"] == response.context["rules"]
    assert len(client.get("/").context["boards"]) == 0


def test_surprises_count_towards_the_limit_for_an_address(client, settings):
    settings.SNAKES_GAMES_PER_MINUTE = 1
    statuses = [client.get("/print/?board=surprise").status_code for _ in range(2)]
    assert (statuses, DrawnBoard.objects.count()) == ([302, 429], 1)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("board=nowhere", "find that board"),
        ("dice=3", "Choose one die or two"),
        ("finish=%00", "ways to finish"),
        ("questions=CDFHJKMNPQRT", "find those questions"),
        ("questions=times&hand=3", "one kind only"),
        ("ink=gold", "full colour or low ink"),
        ("board={wall}&dice=1", "does not work with those dice"),
        ("board={wall}&questions=times", "does not work with those dice"),
    ],
)
def test_a_bad_field_is_refused_in_words(client, query, message):
    response = client.get("/print/?" + query.format(wall=save_board(WALL, "ana", "").code))
    assert (response.status_code, sheets(response.text)) == (400, [])
    assert message in response.text


def test_a_drawn_board_and_the_teachers_page_lead_here(client):
    drawn = save_board(WALL, "ana", "", "The wall")
    for path, title in [(drawn.get_absolute_url(), "The wall"), ("/questions/", "Times tables")]:
        (link,) = re.findall(r'href="(/print/[^"]*)"', client.get(path).text)
        assert title in sheets(client.get(unescape(link)).text, "board")[0]
    assert "/print/" not in client.get("/").text
