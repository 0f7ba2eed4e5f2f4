import random
from itertools import product
from statistics import fmean

import pytest

from game.core.board import Board
from game.core.rules import FACES, GameOverError
from game.core.tactics.review import lead, review
from game.core.tactics.robots import easy, sharp
from game.core.tactics.rules import tactics_rules
from tests.core.tactics.games import CLASSIC, LOOP, TINY, deal, play


def last_move(path, hand, played):
    """The review of a move by seat 1, which has played the dice of `path` to get to its square."""
    faces = [*path, *hand]  # Each die is played in the order in which it was dealt or drawn.
    own = zip([*path, played], [*faces[3:], 1], strict=True)
    moves = [move for mine in own for move in (mine, (1, 1))]
    return review(CLASSIC, [faces[:3], (1, 1, 1)], moves)[0].moves[-1]


def test_the_ladder_on_21_costs_three_turns():
    move = last_move([6, 6, 6, 2], (1, 2, 6), played=1)
    assert move[:5] == (9, 20, (1, 2, 6), 1, 2)
    assert round(move.cost, 3) == 3.029
    assert move.options[1].leads_to == (21, "ladder", 42)
    assert move.options[2] == (2, 0, (22, None, 22), (1, 6))


@pytest.mark.parametrize(
    "rules", [CLASSIC, tactics_rules(6), tactics_rules(3, finish="reach", board=LOOP)]
)
def test_every_turn_is_accounted_for_by_the_deal_the_choices_and_the_draws(rules):
    chance = random.Random(1)

    def careless(solution, square, hand):
        return chance.choice(hand)

    for _ in range(10):
        dealt = deal(rules, chance)
        winner, moves = play(rules, [careless, sharp, easy] * 2, dealt, chance)
        players = review(rules, dealt, moves)
        for one in players:
            explained = one.turns_expected + one.turns_lost + one.bad_luck
            assert one.turns_taken + one.turns_to_go == pytest.approx(explained, abs=1e-6)
            assert (one.turns_to_go == 0) == (one.seat == winner)
            assert [(move.number, move.played) for move in one.moves] == [
                (number, moves[number - 1][0])
                for number in range(one.seat, len(moves) + 1, rules.seats)
            ]
        assert (players[1].turns_lost, players[1].worst_moves) == (0, [])


def test_luck_averages_nothing_over_the_deals_and_over_the_draws_after_a_blunder():
    rules = tactics_rules(board=TINY)
    deals = [review(rules, [dice, dice], [])[0] for dice in product(FACES, repeat=3)]
    assert fmean(one.bad_luck for one in deals) == pytest.approx(0, abs=1e-8)
    dealt = [(1, 3, 6), (1, 1, 1)]
    draws = [review(rules, dealt, [(1, drawn)])[0] for drawn in FACES]
    assert draws[0].turns_lost > 0.1
    assert fmean(one.bad_luck for one in draws) == pytest.approx(
        review(rules, dealt, [])[0].bad_luck
    )


def test_the_worst_moves_are_the_three_costliest():
    chance = random.Random(2)
    dealt = deal(CLASSIC, chance)
    _, moves = play(CLASSIC, [lambda solution, square, hand: hand[0]] * 2, dealt, chance)
    first, _ = review(CLASSIC, dealt, moves)
    costs = sorted((move.cost for move in first.moves), reverse=True)
    assert costs[3] > 0.01
    assert [move.cost for move in first.worst_moves] == costs[:3]


def test_a_stand_ins_moves_are_not_the_players_mistakes():
    chance = random.Random(2)
    dealt = deal(CLASSIC, chance)
    _, moves = play(CLASSIC, [lambda solution, square, hand: hand[0]] * 2, dealt, chance)
    alone, rival = review(CLASSIC, dealt, moves)
    worst = alone.worst_moves[0]
    helped, _ = review(CLASSIC, dealt, moves, by_stand_in={worst.number})
    assert worst not in helped.worst_moves
    assert (helped.stand_in_lost, helped.turns_needed) == (worst.cost, alone.turns_needed)
    assert helped.turns_lost == pytest.approx(alone.turns_lost - worst.cost)
    assert sum(lead(alone, rival)) == pytest.approx(
        rival.turns_needed - alone.turns_needed, abs=0.02
    )
    assert lead(helped, rival) is lead(rival, helped) is None


def test_a_record_that_breaks_the_rules_is_refused():
    rules, dealt = tactics_rules(board=Board(5, {1: 25})), [(1, 2, 3), (4, 5, 6)]
    with pytest.raises(ValueError, match="does not hold 3"):
        review(rules, dealt, [(3, 1), (3, 1)])
    with pytest.raises(GameOverError):
        review(rules, dealt, [(1, 1), (4, 1)])
