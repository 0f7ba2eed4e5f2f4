import pytest

from game.core.board import KATA_BOARD
from game.core.rules import CLASSIC, GameOverError, State, Throw
from tests.support.games import EVENTFUL, EVENTFUL_SEATS, EVENTFUL_SQUARES

# Written out again, so that a slip in the board's definition cannot pass its own test.
UP = "2-38 7-14 8-31 15-26 21-42 28-84 36-44 51-67 71-91 78-98 87-94"
DOWN = "16-6 46-25 49-11 62-19 64-60 74-53 89-68 92-88 95-75 99-80"
JUMPS = {
    int(start): (kind, int(end))
    for kind, pairs in [("ladder", UP), ("snake", DOWN)]
    for start, end in (pair.split("-") for pair in pairs.split())
}


def on(square):
    return State((square, 0))


def test_both_start_off_the_board_and_player_1_goes_first():
    assert State() == ((0, 0), 1, None)


def test_a_token_advances_by_the_sum_and_the_turn_passes():
    assert CLASSIC.advance(State(), (1, 3)) == (
        State((4, 0), 2),
        Throw(1, (1, 3), (1, 2, 3, 4), None, 4),
    )


def test_the_board_has_no_other_jumps():
    assert KATA_BOARD.jumps.keys() == JUMPS.keys()


@pytest.mark.parametrize("start", JUMPS)
def test_every_snake_and_ladder(start):
    throw = CLASSIC.advance(on(start - 2), (1, 1)).throw
    assert (throw.jump, throw.square) == JUMPS[start]


def test_passing_over_a_jump_does_nothing():
    assert CLASSIC.advance(on(14), (1, 2)).throw[-2:] == (None, 17)


def test_too_many_bounces_back():
    assert CLASSIC.advance(on(98), (2, 3)).throw.steps == (99, 100, 99, 98, 97)


def test_a_bounce_can_end_on_a_snake():
    assert CLASSIC.advance(on(98), (1, 2)).throw[-3:] == ((99, 100, 99), "snake", 80)


def test_doubles_keep_the_turn_any_number_of_times():
    assert {outcome.state.turn for outcome in CLASSIC.replay([(5, 5)] * 9)} == {1}


@pytest.mark.parametrize("throw", [(2, 2), (1, 3)])
def test_exactly_100_wins_double_or_not(throw):
    assert CLASSIC.advance(on(96), throw).state.winner == 1


def test_tokens_may_share_a_square():
    assert CLASSIC.replay([(1, 2), (2, 1)])[-1].state.squares == (3, 3)


def test_nobody_throws_after_the_end():
    with pytest.raises(GameOverError):
        CLASSIC.advance(State((100, 3), 1, winner=1), (1, 2))


def test_a_whole_game():
    throws = [outcome.throw for outcome in CLASSIC.replay(EVENTFUL)]
    assert [throw.seat for throw in throws] == EVENTFUL_SEATS
    assert [throw.square for throw in throws] == EVENTFUL_SQUARES
