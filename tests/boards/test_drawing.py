"""What must hold of the art for any board, and of the boards that come with the game."""

import random
import re
from itertools import combinations, pairwise, product

import pytest

from game.boards.drawing import layout
from game.boards.drawing.art import art_for
from game.boards.drawing.routes import along_ladder, route_snakes
from game.core.board import KATA_BOARD, SIDES, Board
from game.core.lengths import check_playable, figures
from game.core.rules import DICE_COUNTS, FINISHES, SEAT_COUNTS, Rules
from game.core.shapes import spine
from game.core.stock import STOCK_BOARDS
from game.core.surprise import surprise_board

WAYS = list(product(DICE_COUNTS, FINISHES))
TOKEN_RADIUS = 36


def random_board(seed):
    """One in three is as crowded as a board may be."""
    chance = random.Random(seed)
    side = SIDES[seed % len(SIDES)]
    count = 3 * side if chance.random() < 1 / 3 else chance.randrange(3 * side)
    starts = chance.sample(range(1, side * side), count)
    ends = sorted(set(range(1, side * side + 1)) - set(starts))
    return Board(side, {start: chance.choice(ends) for start in starts})


def points(path):
    numbers = [int(number) for number in re.findall(r"-?\d+", path)]
    return [complex(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]


def well_inside(point, square, side):
    offset = point - layout.centre(square, side)
    return max(abs(offset.real), abs(offset.imag)) < 1000 / side / 4


ALONG_THE_EDGES = [
    Board(10, {10: 1, 99: 91, 81: 20, 90: 11, 2: 3, 50: 49}),
    Board(10, dict.fromkeys(range(70, 100), 1)),
    Board(5, dict.fromkeys(range(1, 16), 25)),
]
BOARDS = [*map(random_board, range(18)), *ALONG_THE_EDGES]


@pytest.mark.parametrize("board", BOARDS)
def test_every_jump_joins_its_squares_and_stays_on_the_board(board):
    art = art_for(board)
    assert {jump.shape.start: jump.shape.end for jump in art.ladders} == board.ladders
    assert {jump.shape.start: jump.shape.end for jump in art.snakes} == board.snakes
    for jump in (*art.ladders, *art.snakes):
        first, *_, last = points(jump.track)
        assert well_inside(first, jump.shape.start, board.side)
        assert well_inside(last, jump.shape.end, board.side)
    for snake in art.snakes:
        for point in points(snake.shape.outline):
            assert 0 <= point.real <= board.side * 100
            assert 0 <= point.imag <= board.side * 100
    assert len({(snake.skin, snake.pattern) for snake in art.snakes}) == len(art.snakes)
    assert art.arrows.count("M") == board.side


def test_a_board_always_gets_the_same_art():
    board = random_board(3)
    assert art_for.__wrapped__(Board(board.side, board.pairs[::-1])) == art_for(board)


def test_a_snake_goes_round_a_ladder_that_lies_on_its_straight_way():
    rungs = along_ladder(36, 56, 10)

    def nearest(board):
        body = spine(route_snakes(board)[76])
        return min(abs(point - rung) for point, _ in body for rung in rungs)

    assert nearest(Board(10, {76: 16})) < 20
    assert nearest(Board(10, {76: 16, 36: 56})) > 35


def test_a_face_is_painted_again_where_another_snake_lies_on_it():
    covered = [
        snake
        for snakes in (art_for(board).snakes for board in BOARDS)
        for snake, later in combinations(snakes, 2)
        if any(abs(point - snake.shape.head) < 30 for point in points(later.shape.outline))
    ]
    assert covered
    assert all(snake.face_crossed for snake in covered)


@pytest.mark.parametrize("side", SIDES)
def test_each_square_touches_the_next(side):
    centres = [layout.centre(square, side) for square in range(1, side * side + 1)]
    assert all(abs(a - b) == pytest.approx(1000 / side, abs=1) for a, b in pairwise(centres))
    assert centres[0] == pytest.approx(complex(500 / side, 1000 - 500 / side), abs=1)


@pytest.mark.parametrize(("side", "count"), list(product(SIDES, [1, *SEAT_COUNTS])))
def test_tokens_that_share_a_square_stay_in_it_and_can_be_told_apart(side, count):
    places = list(layout.token_places([7] * count, side))
    for one, other in combinations(places, 2):
        assert abs(one.point - other.point) > 1.6 * TOKEN_RADIUS * one.scale
    for point, _ in places:
        offset = point - layout.centre(7, side)
        assert max(abs(offset.real), abs(offset.imag)) < 400 / side
    for point, scale in layout.token_places([0] * count, side):
        radius = TOKEN_RADIUS * scale
        assert -14 <= point.real - radius < point.real + radius <= 154  # Where the caption begins.
        assert point.imag + radius <= 1116


@pytest.mark.parametrize("name", ["small", "medium"])
def test_the_smaller_boards_are_no_slog(name):
    board = STOCK_BOARDS[name]
    assert len([foot for foot in board.ladders if foot <= 6]) >= 2
    assert max(board.snakes) > board.goal - 6
    for dice, finish in WAYS:
        classic = figures(Rules(2, dice, finish)).mean_throws
        assert 8 < figures(Rules(2, dice, finish, board)).mean_throws < classic * 0.7


@pytest.mark.parametrize(("dice", "finish"), WAYS)
def test_surprise_boards_are_new_full_and_no_longer_than_the_classic(dice, finish):
    chance, classic = random.Random(f"{dice}{finish}"), Rules(2, dice, finish, KATA_BOARD)
    boards = {surprise_board(classic, chance) for _ in range(5)}
    assert len(boards) == 5
    for board in boards:
        assert (board.side, len(board.snakes) >= 5, len(board.ladders) >= 5) == (10, True, True)
        journey = check_playable(Rules(2, dice, finish, board))
        assert journey.mean_throws <= check_playable(classic).mean_throws


def test_a_surprise_comes_even_from_a_chance_that_repeats_itself():
    class Stuck(random.Random):
        def choice(self, choices):
            return choices[-1]

        def randint(self, least, most):
            return 0

    assert surprise_board(Rules(), Stuck()).side == 10
