"""Each reason of the review is checked against the rules themselves."""

import random
from collections import Counter
from itertools import product

import pytest

from game.core.rules import FACES
from game.core.stock import STOCK_BOARDS
from game.core.tactics.reasons import WAYS, explain
from game.core.tactics.review import review
from game.core.tactics.robots import easy
from game.core.tactics.rules import next_hand, tactics_rules
from game.core.tactics.solution import solution_for
from tests.core.tactics.games import CLASSIC, LOOP, deal, play
from tests.core.tactics.test_review import last_move

TO_84 = [6, 6, 6, 4, 6]


@pytest.mark.parametrize(
    ("path", "hand", "played", "name"),
    [
        ([*TO_84, 3], (1, 2, 6), 2, "win"),
        ([6, 6, 6, 4], (1, 2, 6), 2, "ladder"),
        (TO_84, (1, 1, 5), 5, "snake"),
        ([*TO_84, 6], (3, 4, 6), 3, "win_next"),
        ([6, 6, 6, 2], (1, 2, 6), 1, "ladder_next"),
        ([1], (1, 2, 6), 1, "ladder_chance"),  # Both dice climb a ladder, and the 6 ends behind.
    ],
)
def test_the_reason_is_the_plainest_fact_that_sets_the_quickest_die_apart(path, hand, played, name):
    assert explain(solution_for(CLASSIC), last_move(path, hand, played)).name == name


def ways_to_meet(rules, move, die, prospect):
    """Play out every sequence of draws, and count those that come to the prospect's target."""
    solution, target, ways = solution_for(rules), prospect.target, 0
    for draws in product(FACES, repeat=prospect.turns):
        hand, played, met = move.hand, die, False
        square = rules.destination(move.square, die).square
        for drawn in draws:
            if square != rules.board.goal:
                hand = next_hand(hand, played, drawn)
                played = solution.quickest(square, hand)
                landing, _, square = rules.destination(square, played)
                met |= (landing if target.jump else square) == target.landing
        ways += met
    return ways * WAYS // len(FACES) ** prospect.turns


@pytest.mark.parametrize(
    "rules",
    [
        CLASSIC,
        tactics_rules(finish="reach", board=STOCK_BOARDS["small"]),
        tactics_rules(board=LOOP),
    ],
)
def test_every_reason_is_true_and_few_only_repeat_the_verdict(rules):
    chance, names = random.Random(1), Counter()
    for _ in range(15):
        dealt = deal(rules, chance)
        _, moves = play(rules, [easy, lambda _, square, hand: chance.choice(hand)], dealt, chance)
        for move in (move for one in review(rules, dealt, moves) for move in one.worst_moves):
            name, prospect, next_die = explain(solution_for(rules), move)
            names[name] += 1
            good, bad = (
                rules.destination(move.square, die) for die in (move.quickest, move.played)
            )
            if prospect:
                ways = [
                    ways_to_meet(rules, move, die, prospect) for die in (move.quickest, move.played)
                ]
                assert ways == [prospect.after_quickest, prospect.after_played]
                assert (ways[0] < ways[1]) == (name == "snake_chance")
                assert prospect.target.jump == (None if "win" in name else name.split("_")[0])
            if next_die:
                assert next_die in move.quickest_option.kept
                assert rules.destination(good.square, next_die) == prospect.target
            assert name != "win" or good.square == rules.board.goal
            assert name != "ladder" or good.jump == "ladder"
            assert name != "snake" or bad.jump == "snake"
            assert name not in {"ladder", "snake", "ahead"} or good.square > bad.square
    assert names["average"] <= 0.15 * names.total() > 0
