"""A game's page in the admin panel."""

import json
import re
from unittest.mock import patch

import pytest

from game import SnakesLadders
from game.core.rules import Rules
from game.models import Game
from game.play.live import threadsafe
from game.play.live.presence import Presence
from game.play.services import series
from tests.support.games import EVENTFUL, SHORTEST
from tests.support.panel import LIST, listed, page_of, rows, six_on_a_tiny_board, squares, words
from tests.support.stored import new_game, read, started, throw

pytestmark = pytest.mark.django_db


def test_it_shows_the_board_and_every_move(admin):
    game = started(*EVENTFUL)
    page = admin.get(page_of(game)).text
    assert squares(page) == [100, 67]
    moves = rows(page, "moves")
    assert len(moves) == len(EVENTFUL)
    assert moves[2][:5] == ["3", "Ana", "1 + 1", "▼ Snake 16 → 6", "Player 1 is on square 6"]
    assert f'href="http://testserver/g/{game.code}/"' in page


def test_it_has_the_games_own_board_rules_and_players(admin):
    game = six_on_a_tiny_board(3, 1, 2, 4, 5, 6)
    with patch.object(threadsafe, "presence", return_value=Presence([5], [])):
        page = admin.get(page_of(game)).text
    assert squares(page) == [12, 1, 2, 4, 5, 6]
    assert "The board: 25 squares" in page
    assert "Size 5 × 5 Dice 1 Finish Just get there" in words(page)
    assert "Ladders: 3 to 12. Snakes: 14 to 4." in words(page)
    assert re.findall(r"(\w+) Online", words(page)) == ["Eva"]
    assert "Fede On turn" in words(page)


@pytest.mark.parametrize(
    ("move", "expected"),
    [("0", [0, 0]), ("3", [6, 31]), ("-1", [0, 0]), ("99", [100, 67]), ("x", [100, 67])],
)
def test_any_move_can_be_put_on_the_board(admin, move, expected):
    assert squares(admin.get(page_of(started(*EVENTFUL)), {"move": move}).text) == expected


def test_the_script_puts_tokens_where_the_server_would(admin):
    path = page_of(six_on_a_tiny_board(1, 1, 1, 3))
    frames = json.loads(re.search('id="frames".*?>(.*?)<', admin.get(path).text)[1])
    assert len(frames) == 5
    for move, frame in enumerate(frames):
        page = admin.get(path, {"move": move}).text
        assert re.findall(r'data-square="\d+"\stransform="(.*?)"', page) == frame["transforms"]


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_replies_are_the_classes_own_in_the_admins_language(admin, language):
    kata = SnakesLadders(language)
    page = admin.get(page_of(started(*EVENTFUL)), headers={"Accept-Language": language}).text
    assert [row[4] for row in rows(page, "moves")] == [kata.play(*dice) for dice in EVENTFUL]


def test_a_lobby_shows_its_free_seats(admin):
    game = new_game(browser="tv", mode="screen", rules=Rules(seats=3))
    assert admin.get(page_of(game)).text.count("is free") == 3
    assert listed(admin) == [game.code]


def test_a_damaged_game_can_still_be_found_and_deleted(admin):
    game = started(*SHORTEST)
    Game.objects.filter(pk=game.id).update(jumps=[[2, 999]])
    assert listed(admin) == [game.code]
    assert "This game is damaged" in admin.get(page_of(game)).text
    admin.post(f"{LIST}{game.id}/delete/", {"post": "yes"})
    assert listed(admin) == []


def test_games_of_a_series_link_to_each_other(admin):
    first = started(*SHORTEST)
    second = read(series.play_again(game=first, browser="ana"))
    assert re.search(rf'{page_of(second)}"\s*>\s*Next game', admin.get(page_of(first)).text)
    assert re.search(rf'{page_of(first)}"\s*>\s*Previous', admin.get(page_of(second)).text)


@pytest.mark.parametrize("names", [("", ""), ("Ana", "")])
def test_in_a_rematch_each_sentence_names_the_player_who_moved(admin, names):
    second = throw(series.play_again(game=started(*SHORTEST, names=names), browser="ana"), (1, 2))
    (move,) = rows(admin.get(page_of(second)).text, "moves")
    assert (move[1], move[4]) == ("Player 2", "Player 2 is on square 3")
