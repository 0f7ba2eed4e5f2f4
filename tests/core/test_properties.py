import random
from itertools import product
from operator import ne

import pytest
from hypothesis import HealthCheck, given, reject, settings
from hypothesis import strategies as st

from game.core.board import Board, InvalidBoardError
from game.core.lengths import check_playable, figures
from game.core.odds import odds_for
from game.core.rules import CLASSIC, DICE_COUNTS, FINISHES, Rules, State
from tests.core.test_rules import JUMPS

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=500)
dice = st.tuples(st.integers(1, 6), st.integers(1, 6))
squares = st.tuples(st.integers(0, 99), st.integers(0, 99))
states = st.builds(State, squares, st.integers(1, 2), st.none())


@seeded
@given(states, dice)
def test_a_throw_agrees_with_counting_one_square_at_a_time(before, throw):
    square, direction, counted = before.square_of(before.turn), 1, []
    for _ in range(sum(throw)):
        direction = -1 if square == 100 else direction
        square += direction
        counted.append(square)
    jump, end = JUMPS.get(square, (None, square))
    assert CLASSIC.advance(before, throw).throw == (before.turn, throw, tuple(counted), jump, end)


@seeded
@given(states, dice)
def test_only_the_thrower_moves_and_only_a_double_or_a_win_keeps_the_turn(before, throw):
    after, move = CLASSIC.advance(before, throw)
    waiting = 3 - before.turn
    assert after.square_of(waiting) == before.square_of(waiting)
    assert after.square_of(before.turn) == move.square not in JUMPS
    assert after.winner == (before.turn if move.square == 100 else None)
    assert (after.turn == before.turn) == (throw[0] == throw[1] or move.square == 100)


@st.composite
def playable_rules(draw):
    side = draw(st.integers(5, 10))
    squares = st.integers(1, side * side - 1)
    starts = draw(st.sets(squares, max_size=side * 3))
    ends = st.sampled_from(sorted(set(range(1, side * side + 1)) - starts))
    board = Board(side, {start: draw(ends) for start in sorted(starts)})
    choices = st.integers(2, 6), st.sampled_from(DICE_COUNTS), st.sampled_from(FINISHES)
    rules = Rules(*map(draw, choices), board)
    try:
        check_playable(rules)
    except InvalidBoardError:
        reject()
    return rules


@settings(seeded, max_examples=40, suppress_health_check=list(HealthCheck))
@given(playable_rules(), st.integers(0, 1000))
def test_any_valid_game_ends_by_the_rules_and_its_chances_are_fair(rules, seed):
    throws = list(product(range(1, 7), repeat=rules.dice))
    chance, odds, goal = random.Random(seed), odds_for(rules), rules.board.goal
    state, made = rules.start, 0
    while not state.winner:
        if made % 20 == 0:  # The chances now are the average of those after the next throw.
            following = [odds.chances(rules.advance(state, one).state) for one in throws]
            means = [sum(column) / len(throws) for column in zip(*following, strict=True)]
            assert odds.chances(state) == pytest.approx(means, abs=1e-5)
        before, thrown = state, chance.choice(throws)
        state, throw = rules.advance(before, thrown)
        made += 1
        total = before.square_of(before.turn) + sum(thrown)
        landing = min(total, goal if rules.finish == "reach" else 2 * goal - total)
        assert state.square_of(before.turn) == rules.board.jumps.get(landing, landing)
        assert sum(map(ne, before.squares, state.squares)) <= 1
        stays = thrown == (6,) or thrown[:1] == thrown[1:] or throw.square == goal
        assert state.turn == (before.turn if stays else before.turn % rules.seats + 1)
    assert made >= figures(rules).shortest_win
