import math
import pickle
import random
from itertools import product
from statistics import fmean, stdev

import pytest

from game.core.board import Board, InvalidBoardError
from game.core.lengths import reachable_squares
from game.core.rules import FACES, FINISHES, State
from game.core.tactics import advise
from game.core.tactics.positions import ALL_HANDS
from game.core.tactics.robots import sharp
from game.core.tactics.rules import next_hand, tactics_rules
from game.core.tactics.solution import Solution, solution_for
from tests.core.tactics.games import CLASSIC, LOOP, TINY, WALLS, deal, play


@pytest.mark.parametrize(("finish", "turns"), [("bounce", 10.4851), ("reach", 9.6366)])
def test_known_mean_turns_from_a_fresh_deal(finish, turns):
    solution = solution_for(tactics_rules(finish=finish))
    assert solution.mean_turns_from_deal == pytest.approx(turns, abs=5e-5)


@pytest.mark.parametrize(
    ("square", "quickest", "costs"),
    [
        (0, 1, {1: 0, 3: 0.131, 5: 0.056}),
        (20, 2, {1: 3.029, 2: 0, 6: 0.089}),
        (66, 4, {1: 0, 4: 0, 6: 1.178}),
    ],
)
def test_known_quickest_dice_and_costs(square, quickest, costs):
    assert advise(square, reversed(costs))[:2] == (quickest, costs)


def test_a_die_that_ties_with_the_quickest_costs_exactly_nothing():
    rules = tactics_rules(board=WALLS)  # Many of its ties differ by a rounding error.
    solution = solution_for(rules)
    positions = product(reachable_squares(rules) - {100}, ALL_HANDS)
    costs = [solution.cost(square, hand, die) for square, hand in positions for die in hand]
    assert all(cost == 0 or cost > 1e-6 for cost in costs)


@pytest.mark.parametrize(
    ("state", "hands", "chances"),
    [
        (State((0, 0), 1), [(1, 2, 6), (3, 4, 4)], [0.659325, 0.340675]),
        (State((84, 31, 66), 2), [(1, 1, 5), (2, 3, 6), (1, 4, 6)], [0.232979, 0.010155, 0.756866]),
        (State((97, 94), 2), [(3, 3, 3), (1, 2, 6)], [0, 1]),
        (State((100, 94), 1, winner=1), [(3, 3, 3), (1, 2, 6)], [1, 0]),
    ],
)
def test_known_chances(state, hands, chances):
    assert solution_for(CLASSIC).chances(state, hands) == pytest.approx(chances, abs=1e-6)


def test_the_chances_before_the_deal_are_the_average_over_every_deal():
    solution = solution_for(tactics_rules(board=TINY))
    ways = {hand: {1: 1, 2: 3, 3: 6}[len(set(hand))] / 216 for hand in ALL_HANDS}
    average = sum(
        ways[first] * ways[second] * solution.chances(State(), [first, second])[0]
        for first, second in product(ALL_HANDS, repeat=2)
    )
    assert solution.chances(State())[0] == pytest.approx(average, abs=1e-9)
    with pytest.raises(ValueError, match="depend on its hands"):
        solution.chances(State((4, 0), 2))


def test_a_seeded_simulation_agrees_with_the_chances_and_the_length_of_a_game():
    rules, games, chance = tactics_rules(seats=3, board=TINY), 2000, random.Random(1)
    solution = solution_for(rules)
    played = [play(rules, [sharp] * 3, deal(rules, chance), chance) for _ in range(games)]
    shares = [fmean(winner == seat for winner, _ in played) for seat in rules.seat_numbers]
    assert shares == pytest.approx(solution.chances(rules.start), abs=3 * math.sqrt(0.25 / games))
    lengths = [len(moves) for _, moves in played]
    error = stdev(lengths) / math.sqrt(games)
    assert fmean(lengths) == pytest.approx(solution.mean_moves(3), abs=3 * error)


def test_a_seeded_simulation_agrees_with_the_chances_in_the_middle_of_a_game():
    state, hands = State((84, 31, 66), 2), [(1, 1, 5), (2, 3, 6), (1, 4, 6)]
    rules, games, chance = tactics_rules(seats=3), 1500, random.Random(2)
    winners = [play(rules, [sharp] * 3, hands, chance, state)[0] for _ in range(games)]
    shares = [winners.count(seat) / games for seat in rules.seat_numbers]
    exact = solution_for(rules).chances(state, hands)
    assert shares == pytest.approx(exact, abs=3 * math.sqrt(0.25 / games))


def solve_by_brute_force(board, finish):
    """The mean turns for each square, hand and die. It shares no code with the solver."""
    hands = {tuple(sorted(dice)) for dice in product(range(1, 7), repeat=3)}
    following = {}
    for square, hand in product(set(range(board.goal)) - set(board.jumps), hands):
        for die in hand:
            total = square + die
            landing = min(total, board.goal if finish == "reach" else 2 * board.goal - total)
            kept = list(hand)
            kept.remove(die)
            end = board.jumps.get(landing, landing)
            following[square, hand, die] = [(end, tuple(sorted([*kept, new]))) for new in FACES]
    best = {}
    for _ in range(40):
        turns = {key: 1 + sum(best.get(it, 0) for it in six) / 6 for key, six in following.items()}
        best = {(at, hand): min(turns[at, hand, die] for die in hand) for at, hand, _ in turns}
    return turns


@pytest.mark.parametrize("finish", FINISHES)
def test_the_whole_table_agrees_with_a_brute_force_solve(finish):
    solution = solution_for(tactics_rules(finish=finish, board=TINY))
    expected = solve_by_brute_force(TINY, finish)
    solved = {key: solution.mean_turns_playing(*key) for key in expected}
    assert solved == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize(("board", "squares"), [(WALLS, (76, 82)), (LOOP, (18, 8))])
def test_means_and_chances_stay_exact_on_boards_that_are_hard_to_leave(board, squares):
    rules = tactics_rules(board=board)
    solution, state, hand, other = solution_for(rules), State(squares), (1, 3, 6), (2, 2, 5)
    die = solution.quickest(squares[0], hand)
    after, throw = rules.advance(state, (die,))
    drawn = [next_hand(hand, die, face) for face in FACES]
    turns = 1 + fmean(solution.mean_turns(throw.square, one) for one in drawn)
    assert solution.mean_turns(squares[0], hand) == pytest.approx(turns, abs=1e-8)
    chance = fmean(solution.chances(after, [one, other])[0] for one in drawn)
    assert solution.chances(state, [hand, other])[0] == pytest.approx(chance, abs=1e-7)


def test_a_board_is_solved_once_for_any_number_of_seats_and_survives_pickling():
    solution = solution_for(tactics_rules(seats=6, board=TINY))
    assert solution is solution_for(tactics_rules(board=TINY))
    assert pickle.loads(pickle.dumps(solution)).chances(State()) == solution.chances(State())


def test_curves_that_never_settle_still_fit_in_five_megabytes(monkeypatch):
    monkeypatch.setattr("game.core.race.has_settled", lambda rows: False)
    solution = Solution(tactics_rules(board=Board(10)))  # No board has more squares to stand on.
    assert 4e6 < len(pickle.dumps(solution)) < 4.4e6  # In memory, it takes 0.6 MB more.


def test_a_trap_is_refused_unless_no_token_can_get_into_it():
    trap = dict.fromkeys(range(19, 25), 18)
    with pytest.raises(InvalidBoardError, match="within reach"):
        advise(0, [1, 2, 3], Board(5, trap))
    bypassed = Board(5, trap | dict.fromkeys(range(7, 13), 25))
    assert advise(6, [1, 2, 3], bypassed) == (3, {1: 0, 2: 0, 3: 0}, 1)


@pytest.mark.parametrize("square", [2, 16, 100, 101, -1, "20"])
def test_a_square_on_which_no_turn_begins_is_refused(square):
    with pytest.raises(ValueError, match="No token can begin a turn on square"):
        advise(square, [1, 2, 3])
