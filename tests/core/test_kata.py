import re
import sys

import pytest

from game import Board, SnakesLadders
from tests.support.games import SHORTEST
from tests.support.server import run


def test_the_sample():
    game = SnakesLadders()
    assert [game.play(*dice) for dice in [(1, 1), (1, 5), (6, 2), (1, 1)]] == [
        "¡Jugador 1 está en la casilla 38!",
        "¡Jugador 1 está en la casilla 44!",
        "¡Jugador 2 está en la casilla 31!",
        "¡Jugador 1 está en la casilla 25!",
    ]


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("es", ["¡Jugador 1 está en la casilla 88!", "¡Jugador 1 Gana!", "¡Fin del juego!"]),
        ("en", ["Player 1 is on square 88", "Player 1 Wins!", "Game over!"]),
    ],
)
def test_a_win_and_play_after_the_end(language, sentences):
    game = SnakesLadders(language=language)
    assert [game.play(*dice) for dice in [*SHORTEST, (1, 2)]][-3:] == sentences


def test_the_second_player_can_win():
    game = SnakesLadders()
    assert [game.play(*dice) for dice in [(1, 2), *SHORTEST]][-1] == "¡Jugador 2 Gana!"


@pytest.mark.parametrize("die", [0, 7, -1, 2.0, "3", True, None, [1]])
@pytest.mark.parametrize("place", [0, 1])
def test_a_bad_die_is_named_and_changes_nothing(die, place):
    game = SnakesLadders()
    with pytest.raises((TypeError, ValueError), match=f"not {re.escape(repr(die))}$"):
        game.play(*((die, 1) if place == 0 else (1, die)))
    assert game.play(1, 2) == "¡Jugador 1 está en la casilla 3!"


@pytest.mark.parametrize("language", ["fr", "", "ES", None, []])
def test_an_unknown_language_is_refused(language):
    with pytest.raises(ValueError, match="language"):
        SnakesLadders(language=language)


def test_games_share_nothing():
    SnakesLadders().play(1, 2)
    assert SnakesLadders().play(1, 2) == "¡Jugador 1 está en la casilla 3!"


def test_importing_the_class_imports_no_django():
    program = "import sys; from game import SnakesLadders; print('django' in sys.modules)"
    assert run(sys.executable, "-c", program).stdout == "False\n"


def test_four_players_throw_in_order():
    game = SnakesLadders("en", players=4)
    assert [game.play(1, 2).split()[1] for _ in range(5)] == [*"12341"]


def test_with_one_die_a_six_throws_again():
    game = SnakesLadders("en", dice=1)
    assert [game.play(die).split()[1] for die in (6, 1, 1, 1)] == [*"1121"]


def test_reach_wins_with_too_many():
    game = SnakesLadders(board=Board(5, {3: 24}), finish="reach")
    assert [game.play(*dice) for dice in [(1, 2), (1, 3), (5, 6)]][-1] == "¡Jugador 1 Gana!"


@pytest.mark.parametrize(("dice", "throw"), [(1, (1, 2)), (2, (1,))])
def test_the_wrong_number_of_dice(dice, throw):
    with pytest.raises(TypeError, match="number of dice"):
        SnakesLadders(dice=dice).play(*throw)


@pytest.mark.parametrize(
    "choice",
    [{"players": 1}, {"players": 7}, {"players": 2.0}, {"dice": 3}, {"dice": True},
     {"finish": "exact"}, {"finish": []}, {"board": {3: 12}}],
)  # fmt: skip
def test_a_bad_choice_is_named(choice):
    (value,) = choice.values()
    with pytest.raises(ValueError, match=f"not {re.escape(repr(value))}$"):
        SnakesLadders(**choice)
