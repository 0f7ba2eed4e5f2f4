import copy
import pickle

import pytest

from game import Board, SnakesLadders
from game.core.board import Fault, InvalidBoardError
from game.core.lengths import check_playable, figures
from game.core.rules import CLASSIC, Rules


def test_a_board_is_a_value():
    jumps = {14: 4, 3: 12}
    board = Board(side=5, jumps=jumps)
    jumps[7] = 9
    same = [Board(5, [[3, 12], [14, 4]]), copy.deepcopy(board), pickle.loads(pickle.dumps(board))]
    assert {board, *same} == {Board(5, {3: 12, 14: 4})}
    assert repr(board) == "Board(side=5, jumps={3: 12, 14: 4})"
    with pytest.raises(TypeError):
        board.jumps[7] = 9
    with pytest.raises(AttributeError):
        board.side = 6


@pytest.mark.parametrize(
    ("side", "jumps", "fault", "squares"),
    [
        (4, {}, Fault.SIDE, []),
        (11, {}, Fault.SIDE, []),
        (5.0, {}, Fault.SIDE, []),
        (5, {"3": 4}, Fault.NOT_SQUARES, []),
        (5, {True: 4}, Fault.NOT_SQUARES, []),
        (5, None, Fault.NOT_SQUARES, []),
        (5, {0: 3, 25: 2, 4: 26, 6: 25}, Fault.OFF_THE_BOARD, [0, 25, 26]),
        (5, {4: 0}, Fault.OFF_THE_BOARD, [0]),
        (5, {7: 7}, Fault.GOES_NOWHERE, [7]),
        (5, [(7, 9), (7, 2)], Fault.TWO_STARTS, [7]),
        (5, {3: 9, 9: 2}, Fault.CHAINED, [9]),
        (5, dict.fromkeys(range(1, 17), 25), Fault.TOO_MANY, [16]),
    ],
)
def test_a_misshapen_board_is_refused_with_its_squares(side, jumps, fault, squares):
    with pytest.raises(InvalidBoardError) as refusal:
        Board(side, jumps)
    assert (refusal.value.fault, refusal.value.squares) == (fault, squares)


def test_a_wall_of_snakes_stops_one_die_but_not_two():
    board = Board(5, dict.fromkeys(range(10, 16), 2))
    assert SnakesLadders(board=board).play(1, 2) == "¡Jugador 1 está en la casilla 3!"
    with pytest.raises(ValueError, match=r"within reach.*: 10, 11, 12, 13, 14, 15$"):
        SnakesLadders(board=board, dice=1)


def test_a_trap_that_no_token_can_get_to_is_allowed():
    board = Board(6, dict.fromkeys(range(1, 7), 30) | dict.fromkeys(range(14, 20), 8))
    assert check_playable(Rules(dice=1, finish="reach", board=board)).shortest_win == 2


def test_a_slog_is_refused_with_its_worst_snakes():
    board = Board(10, {12: 11} | dict.fromkeys(range(90, 100), 1))
    with pytest.raises(InvalidBoardError, match="150 throws") as refusal:
        check_playable(Rules(board=board))
    assert len(refusal.value.squares) == 3
    assert min(refusal.value.squares) >= 90


def test_a_ladder_to_the_goal_wins():
    assert SnakesLadders(board=Board(5, {3: 25})).play(1, 2) == "¡Jugador 1 Gana!"


def test_a_board_where_every_throw_wins_has_figures():
    rules = Rules(dice=1, board=Board(5, dict.fromkeys(range(1, 7), 25)))
    assert figures(rules) == (1, 1, 1)


def test_the_shortest_classic_win():
    assert figures(CLASSIC).shortest_win == 5
