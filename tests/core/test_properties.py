from hypothesis import given, settings
from hypothesis import strategies as st

from game.core.rules import State, advance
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
    assert advance(before, *throw).throw == (before.turn, throw, tuple(counted), jump, end)


@seeded
@given(states, dice)
def test_only_the_thrower_moves_and_only_a_double_or_a_win_keeps_the_turn(before, throw):
    after, move = advance(before, *throw)
    waiting = 3 - before.turn
    assert after.square_of(waiting) == before.square_of(waiting)
    assert after.square_of(before.turn) == move.square not in JUMPS
    assert after.winner == (before.turn if move.square == 100 else None)
    assert (after.turn == before.turn) == (throw[0] == throw[1] or move.square == 100)
