import math
import random

import pytest

from game import Board
from game.core.lengths import figures
from game.core.luck import luck
from game.core.odds import odds_for
from game.core.rules import CLASSIC, Rules, State

KNOWN = [(0, 0, 0.511066), (84, 31, 0.674492), (97, 94, 0.484706)]


def first_chance(state):
    return odds_for(CLASSIC).chances(state)[0]


@pytest.mark.parametrize(("thrower", "opponent", "chance"), KNOWN)
def test_known_answers_for_either_seat(thrower, opponent, chance):
    assert first_chance(State((thrower, opponent), 1)) == pytest.approx(chance, abs=1e-6)
    assert first_chance(State((opponent, thrower), 2)) == pytest.approx(1 - chance, abs=1e-6)


def test_a_finished_game_is_certain():
    assert first_chance(State((100, 5), 1, winner=1)) == 1
    assert first_chance(State((5, 100), 2, winner=2)) == 0


@pytest.mark.parametrize("start", [State(), State((94, 6), 1), State((11, 93), 2)])
def test_a_seeded_simulation_agrees(start):
    games, wins, dice = 6000, 0, random.Random(1)
    for _ in range(games):
        state = start
        while not state.winner:
            state = CLASSIC.advance(state, (dice.randint(1, 6), dice.randint(1, 6))).state
        wins += state.winner == 1
    assert wins / games == pytest.approx(first_chance(start), abs=4 * math.sqrt(0.25 / games))


@pytest.mark.parametrize("state", [State((98, 97), 1), State((14, 80), 2), State((0, 3), 1)])
def test_the_odds_are_the_average_over_the_next_throw(state):
    following = [CLASSIC.advance(state, (a, b)).state for a in range(1, 7) for b in range(1, 7)]
    assert first_chance(state) == pytest.approx(sum(map(first_chance, following)) / 36)


TINY = Board(5, {3: 12, 9: 18, 14: 4, 23: 7})
RACES = [
    (Rules(), None, [0.511066, 0.488934], 43.8),
    (Rules(3), None, [0.346864, 0.333129, 0.320007], 53.6),
    (Rules(4), State((84, 31, 97, 0), 2), [0.354887, 0.129656, 0.430012, 0.085445], None),
    (Rules(6), None, [0.180469, 0.174659, 0.169073, 0.163700, 0.158534, 0.153564], 80.3),
    (Rules(finish="reach"), None, [0.530698, 0.469302], 23.4),
    (Rules(dice=1), None, [0.507613, 0.492387], 61.3),
    (Rules(3, 1, "reach", TINY), None, [0.390816, 0.329623, 0.279561], 15.9),
]


@pytest.mark.parametrize(("rules", "state", "chances", "simulated_throws"), RACES)
def test_known_answers_under_other_rules(rules, state, chances, simulated_throws):
    assert odds_for(rules).chances(state or rules.start) == pytest.approx(chances, abs=1e-6)
    if simulated_throws:
        assert figures(rules).mean_throws == pytest.approx(simulated_throws, rel=0.006)


def test_chances_stay_exact_in_a_corner_that_takes_thousands_of_throws_to_leave():
    # Only six and six, from square 50 alone, clears the wall of snakes.
    rules = Rules(board=Board(10, dict.fromkeys(range(51, 62), 30)))
    state = State((30, 45))
    odds = odds_for(rules)
    following = [odds.chances(outcome.state)[0] for outcome in throws_from_state(rules, state)]
    assert odds.chances(state)[0] == pytest.approx(sum(following) / 36, abs=1e-7)


def throws_from_state(rules, state):
    return [rules.advance(state, (a, b)) for a in range(1, 7) for b in range(1, 7)]


def test_luck_is_measured_from_the_squares_that_were_thrown_from():
    rules = Rules(dice=1, finish="reach", board=TINY)
    first, second = luck(rules, rules.replay([(3,), (6,), (3,), (2,)]))
    # Seat 1 threw from 0, facing the ladder on 3, and from 12, facing the snake on 14.
    assert first == {"again": (0, 2 / 6), "ladders": (1, 1 / 6), "snakes": (1, 1 / 6)}
    assert second == {"again": (1, 2 / 6), "ladders": (1, 2 / 6), "snakes": (0, 0)}
