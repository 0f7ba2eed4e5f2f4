import math
import random

import pytest

from game.core.odds import first_seat_odds
from game.core.rules import State, advance

KNOWN = [(0, 0, 0.511066), (84, 31, 0.674492), (97, 94, 0.484706)]


@pytest.mark.parametrize(("thrower", "opponent", "chance"), KNOWN)
def test_known_answers_for_either_seat(thrower, opponent, chance):
    assert first_seat_odds(State((thrower, opponent), 1)) == pytest.approx(chance, abs=1e-6)
    assert first_seat_odds(State((opponent, thrower), 2)) == pytest.approx(1 - chance, abs=1e-6)


def test_a_finished_game_is_certain():
    assert first_seat_odds(State((100, 5), 1, winner=1)) == 1
    assert first_seat_odds(State((5, 100), 2, winner=2)) == 0


@pytest.mark.parametrize("start", [State(), State((94, 6), 1), State((11, 93), 2)])
def test_a_seeded_simulation_agrees(start):
    games, wins, dice = 6000, 0, random.Random(1)
    for _ in range(games):
        state = start
        while not state.winner:
            state = advance(state, dice.randint(1, 6), dice.randint(1, 6)).state
        wins += state.winner == 1
    assert wins / games == pytest.approx(first_seat_odds(start), abs=4 * math.sqrt(0.25 / games))


@pytest.mark.parametrize("state", [State((98, 97), 1), State((14, 80), 2), State((0, 3), 1)])
def test_the_odds_are_the_average_over_the_next_throw(state):
    following = [advance(state, a, b).state for a in range(1, 7) for b in range(1, 7)]
    assert first_seat_odds(state) == pytest.approx(sum(map(first_seat_odds, following)) / 36)
