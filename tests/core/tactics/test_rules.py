import pickle
from dataclasses import FrozenInstanceError

import pytest

from game.core.rules import Rules, State
from game.core.tactics.rules import hand_of, next_hand, tactics_rules
from tests.core.tactics.games import CLASSIC


def test_a_six_passes_the_turn_like_any_other_die():
    history = tactics_rules(seats=3).replay([(6,), (2,), (6,), (6,)])
    assert [outcome.throw.seat for outcome in history] == [1, 2, 3, 1]
    assert history[-1].state == State((12, 38, 6), turn=2)
    assert not any(outcome.again for outcome in history)


def test_the_rules_are_a_value_that_differs_from_the_plain_game_with_one_die():
    assert pickle.loads(pickle.dumps(CLASSIC)) == tactics_rules() != Rules(dice=1)
    with pytest.raises(FrozenInstanceError):
        CLASSIC.seats = 3


@pytest.mark.parametrize("choice", [{"seats": 7}, {"finish": "exact"}])
def test_impossible_rules_are_refused(choice):
    with pytest.raises(ValueError, match=repr(*choice.values())):
        tactics_rules(**choice)


def test_a_destination_counts_the_bounce_before_the_jump():
    assert CLASSIC.destination(20, 1) == (21, "ladder", 42)
    assert CLASSIC.destination(97, 4) == (99, "snake", 80)
    assert tactics_rules(finish="reach").destination(97, 4) == (100, None, 100)


def test_playing_a_die_replaces_one_copy_of_it_and_keeps_the_hand_sorted():
    assert hand_of([4, 3, 4]) == (3, 4, 4)
    assert next_hand((3, 4, 4), played=4, drawn=1) == (1, 3, 4)


@pytest.mark.parametrize("played", [2, 0, True, 1.0, "1", None])
def test_a_die_that_is_not_held_cannot_be_played(played):
    with pytest.raises(ValueError, match="does not hold"):
        next_hand((1, 4, 4), played, drawn=1)


@pytest.mark.parametrize("dice", [(1, 2), (1, 2, 3, 4), (0, 1, 2), (1, 2, 7), (1, 2, 3.0), "126"])
def test_a_hand_is_three_faces(dice):
    with pytest.raises(ValueError, match="three whole numbers from 1 to 6"):
        hand_of(dice)
