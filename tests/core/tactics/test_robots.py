import random
from itertools import product

import pytest

from game.core.lengths import reachable_squares
from game.core.rules import FACES, FINISHES
from game.core.stock import STOCK_BOARDS
from game.core.tactics.positions import ALL_HANDS
from game.core.tactics.robots import ROBOTS, easy, sharp
from game.core.tactics.rules import furthest, next_hand, tactics_rules
from game.core.tactics.solution import solution_for
from tests.core.tactics.games import CLASSIC, LOOP, WALLS, any_valid_rules, deal, play


def going_furthest(solution, square, hand):
    return furthest(solution.rules, square, hand)


def dead_ends(rules, robot):
    """The squares and hands from which no run of draws ever takes this robot to the goal."""
    solution, goal = solution_for(rules), rules.board.goal
    stuck = set(product(reachable_squares(rules) - {goal}, ALL_HANDS))
    comes_from = {}
    for square, hand in stuck:
        die = robot(solution, square, hand)
        end = rules.destination(square, die).square
        for drawn in FACES:
            comes_from.setdefault((end, next_hand(hand, die, drawn)), []).append((square, hand))
    freed = [(goal, hand) for hand in ALL_HANDS]
    while freed:
        found = stuck.intersection(comes_from.get(freed.pop(), []))
        stuck -= found
        freed += found
    return stuck


@pytest.mark.parametrize(
    ("square", "hand", "easy_die", "sharp_die"),
    [
        (20, (1, 2, 6), 1, 2),  # Only the easy robot takes the ladder on 21.
        (10, (3, 3, 6), 3, 3),  # Both avoid the snake on 16.
        (94, (1, 2, 6), 6, 6),
        (98, (1, 3, 3), 1, 1),  # Every die ends on 80, and in a tie the easy one takes the lowest.
    ],
)
def test_what_each_robot_plays(square, hand, easy_die, sharp_die):
    played = {name: robot(solution_for(CLASSIC), square, hand) for name, robot in ROBOTS.items()}
    assert played == {"easy": easy_die, "sharp": sharp_die}


@pytest.mark.parametrize("finish", FINISHES)
@pytest.mark.parametrize("board", STOCK_BOARDS)
def test_the_easy_robot_keeps_to_its_rule_on_the_stock_boards(board, finish):
    assert solution_for(tactics_rules(finish=finish, board=STOCK_BOARDS[board])).furthest_finishes


def test_sharp_beats_easy_in_about_71_games_of_100():
    games, wins, chance = 3000, 0, random.Random(1)
    for game in range(games):
        robots = [easy, sharp] if game % 2 else [sharp, easy]
        winner, _ = play(CLASSIC, robots, deal(CLASSIC, chance), chance)
        wins += robots[winner - 1] is sharp
    assert wins / games == pytest.approx(0.711, abs=0.02)


def test_the_easy_robot_leaves_a_loop_that_the_furthest_die_never_would():
    rules = tactics_rules(board=LOOP)
    assert {(0, hand) for hand in ALL_HANDS} <= dead_ends(rules, going_furthest)
    assert not dead_ends(rules, easy)


def test_the_easy_robot_does_not_spend_hundreds_of_turns_behind_walls_of_snakes():
    rules, chance = tactics_rules(board=WALLS), random.Random(1)
    state = rules.start._replace(squares=(76, 76))
    games = [play(rules, [easy] * 2, deal(rules, chance), chance, state) for _ in range(10)]
    assert max(len(moves) for _, moves in games) < 400


@pytest.mark.parametrize("seed", range(8))
def test_both_robots_finish_from_anywhere_on_any_valid_board(seed):
    chance = random.Random(seed)
    rules = any_valid_rules(chance)
    for robot in ROBOTS.values():
        assert not dead_ends(rules, robot)
        play(rules, [robot] * rules.seats, deal(rules, chance), chance, most_moves=2000)
