"""The rule of the game with questions, who is asked what, and the answers on offer."""

import random
from itertools import pairwise, product

import pytest

from game.core.board import KATA_BOARD
from game.core.chain import solve
from game.core.rules import FACES, State
from game.kinds.questions.kind import Questions
from game.kinds.questions.progress import Progress, question_order

RULES = Questions.rules(2, 1, "bounce", KATA_BOARD)


def test_one_die_passes_the_turn_even_on_a_six_and_a_double_keeps_it():
    assert [RULES.advance(State(), dice).again for dice in [(6,), (3, 3), (3, 1)]] == [0, 1, 0]


def test_it_has_two_dice_and_no_bouncing_whatever_was_chosen():
    assert (RULES.dice, RULES.finish) == (2, "reach")


def turn_ends(accuracy):
    """From each square, the chance that a whole turn ends on each square short of the goal."""
    keeps, passes = ([[0.0] * 100 for _ in range(100)] for _ in range(2))
    throws = [(dice, accuracy / 36) for dice in product(FACES, repeat=2)]
    throws += [((die,), (1 - accuracy) / 6) for die in FACES]
    for square, (dice, chance) in product(range(100), throws):
        outcome = RULES.advance(State((square, 0)), dice)
        if not outcome.state.winner:
            (keeps if outcome.again else passes)[square][outcome.throw.square] += chance
    return solve(keeps, passes)


def still_racing(accuracy):
    turns, racing, from_start = turn_ends(accuracy), [1.0] * 100, []
    while racing[0] > 1e-6:
        from_start.append(racing[0])
        racing = [sum(map(float.__mul__, row, racing)) for row in turns]
    return from_start


@pytest.mark.parametrize(("accuracy", "turns"), [(1, 12.9), (0.5, 18.7), (0, 31.1)])
def test_the_mean_turns_that_a_token_needs(accuracy, turns):
    assert round(sum(still_racing(accuracy)), 1) == turns


def test_knowing_more_answers_wins_more_games():
    rounds = zip(pairwise(still_racing(0.9)), pairwise(still_racing(0.5)), strict=False)
    # The rival has had as many turns as the winner if they started, and otherwise one fewer.
    wins = sum((before - after) * sum(rival) / 2 for (before, after), rival in rounds)
    assert round(wins, 3) == 0.680


def ask(size, seats, turns, seed, misses=lambda chance: False):
    """The seat and the question of each move, and whether it was missed."""
    chance, asked = random.Random(seed), []
    order_seed, progress = chance.getrandbits(64), [Progress() for _ in range(seats)]
    for turn in range(turns * seats):
        seat, is_over = turn % seats + 1, False
        while not is_over:
            order = question_order(size, order_seed, seat, seats)
            previous = asked[-1][1] if asked else None
            question = progress[seat - 1].next_question(order, size=size, previous=previous)
            is_missed = misses(chance)
            is_over = is_missed or chance.random() > 1 / 6
            progress[seat - 1].note(question, size=size, is_missed=is_missed, ends_turn=is_over)
            asked.append((seat, question, is_missed))
    return asked


@pytest.mark.parametrize(("size", "seats"), list(product([1, 2, 3, 12, 50], [2, 6])))
def test_nobody_meets_a_question_twice_until_they_have_met_them_all(size, seats):
    for seed in range(10):
        own = [question for seat, question, _ in ask(size, seats, 3 * size, seed) if seat == 2]
        for first in range(0, 3 * size, size):
            assert sorted(own[first : first + size]) == list(range(size))


@pytest.mark.parametrize(("size", "seats"), [(20, 2), (30, 6), (2000, 2)])
def test_no_question_comes_twice_running(size, seats):
    for seed in range(20):
        asked = ask(size, seats, 25, seed, misses=lambda chance: chance.random() < 0.3)
        assert all(one[1] != following[1] for one, following in pairwise(asked))


def test_a_missed_question_comes_back_a_few_turns_later_and_no_other_does():
    for seed in range(20):
        asked = ask(200, 2, 40, seed, misses=lambda chance: chance.random() < 0.3)
        own = [(question, is_missed) for seat, question, is_missed in asked if seat == 1]
        for place, (question, is_missed) in enumerate(own[:-10]):
            later = [one for one, _ in own[place + 1 :]]
            assert (question in later[2:9], question in later[:2]) == (is_missed, False)
            assert is_missed or question not in later


def test_games_differ_in_their_order():
    assert (
        len(
            {
                tuple(question_order(20, random.Random(seed).getrandbits(64), 1, 2))
                for seed in range(50)
            }
        )
        > 30
    )
