from collections import Counter
from datetime import timedelta
from unittest.mock import Mock, patch

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game.common import broadcast
from game.common.errors import RefusedError
from game.models import Game, Move, Player
from game.play import records
from game.play.services import deletion, returning, rolls, seating, series
from game.play.signals import game_changed
from tests.support.games import EVENTFUL, EVENTFUL_SQUARES, SHORTEST
from tests.support.panel import many
from tests.support.stored import at_once, new_game, read, started, succeeds, throw

pytestmark = pytest.mark.django_db
racing = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize(
    ("mode", "status", "seats"),
    [("friend", "waiting", [1]), ("local", "playing", [1, 2]), ("computer", "playing", [1])],
)
def test_a_new_game(mode, status, seats):
    game = new_game(browser="ana", mode=mode)
    assert game.status == read(game).status == status
    assert read(game).seats_of("ana") == seats


def test_the_host_keeps_one_seat_and_a_latecomer_gets_none():
    game = new_game(browser="ana")
    joined = [
        succeeds(seating.take_seat, game=read(game), browser=who) for who in ("ana", "ben", "eva")
    ]
    assert joined == [False, True, False]
    assert [read(game).seats_of(who) for who in ("ana", "ben", "eva", None)] == [[1], [2], [], []]


def test_only_the_host_can_share_the_screen():
    game = new_game(browser="ana")
    assert not succeeds(seating.seat_beside, game=read(game), browser="eva")
    assert succeeds(seating.seat_beside, game=read(game), browser="ana", name="Ben")
    assert (read(game).mode, read(game).seats_of("ana")) == ("local", [1, 2])


def test_a_seat_can_be_shared_with_anybody_but_the_opponent():
    game = started()
    assert succeeds(returning.share_seat, game=game, seat=1, browser="tablet")
    assert not succeeds(returning.share_seat, game=game, seat=1, browser="ben")
    assert [read(game).seats_of(who) for who in ("ana", "tablet", "ben")] == [[1], [1], [2]]


@pytest.mark.parametrize(
    ("throws", "seats", "after", "reason"),
    [
        ([], [], 0, "not_seated"),
        ([], [2], 0, "not_your_turn"),
        ([(1, 1)], [1], 0, "stale"),
        ([], [1], 1, "stale"),
        (SHORTEST, [1], 5, "game_over"),
    ],
)
def test_a_refused_roll(throws, seats, after, reason):
    with pytest.raises(RefusedError, match=reason):
        rolls.make_move(game=started(*throws), seats=seats, after=after)


def test_nobody_rolls_alone():
    with pytest.raises(RefusedError, match="not_started"):
        rolls.make_move(game=read(new_game(browser="ana")), seats=[1], after=0)


def test_every_throw_comes_up():
    assert len({rolls.throw_dice() for _ in range(3000)}) == 36


def test_a_whole_game_is_stored():
    game = Game.objects.get(code=started(*EVENTFUL).code)
    assert (game.status, game.winner) == ("finished", 1)
    assert [move.square for move in game.moves.all()] == EVENTFUL_SQUARES


def test_an_ordinary_roll_is_one_insert():
    roll = rolls.make_move(game=started(), seats=[1], after=0)
    with CaptureQueriesContext(connection) as queries:
        rolls.store_moves([roll])
    (only,) = [query["sql"] for query in queries if "SAVEPOINT" not in query["sql"]]
    assert "INSERT INTO game_move" in only


def test_a_roll_that_loses_its_race_does_not_spoil_its_batch_or_win():
    nearly_won, other = started(*SHORTEST[:-1]), started()
    with patch.object(rolls, "throw_dice", return_value=SHORTEST[-1]):
        late = rolls.make_move(game=nearly_won, seats=[1], after=4)
    throw(nearly_won, (1, 2))
    assert rolls.store_moves([late, rolls.make_move(game=other, seats=[1], after=0)]) == [0, 1]
    assert not Game.objects.filter(status="finished").exists()


def test_a_rematch_swaps_seats_and_carries_the_score():
    first = started(*SHORTEST)
    second = read(series.play_again(game=first, browser="ben"))
    assert [(seat.name, *seat.browsers) for seat in second.seats] == [
        ("Ben", "ben"),
        ("Ana", "ana"),
    ]
    assert (second.score, second.turn) == ([0, 1], 1)
    third = read(series.play_again(game=throw(second, (1, 2), *SHORTEST), browser="ana"))
    assert third.score == [2, 0]


def test_a_rematch_needs_a_finished_game_and_a_player_but_anybody_follows():
    assert not succeeds(series.play_again, game=started(), browser="ana")
    game = started(*SHORTEST)
    assert not succeeds(series.play_again, game=game, browser="eva")
    code = series.play_again(game=game, browser="ana")
    assert series.play_again(game=read(game), browser="eva") == code
    assert read(code).seats_of("eva") == []


def test_a_shared_seat_follows_a_rematch_that_was_made_already():
    first = started(*SHORTEST)
    second = series.play_again(game=first, browser="ben")
    returning.share_seat(game=read(first), seat=1, browser="tablet")
    assert read(second).seats_of("tablet") == read(second).seats_of("ana") == [2]


def test_deleting_a_game_leaves_the_rest_of_its_series():
    first = started(*SHORTEST)
    second = series.play_again(game=first, browser="ana")
    assert deletion.delete_games(games=Game.objects.filter(code=first.code)) == 1
    assert (read(first), read(second).score, Move.objects.count()) == (None, [0, 1], 0)


def test_pages_are_told_only_after_the_commit(django_capture_on_commit_callbacks):
    game = read(new_game(browser="ana"))
    with (
        patch.object(broadcast, "ask_rooms_to_reload") as told,
        django_capture_on_commit_callbacks(execute=True),
    ):
        seating.take_seat(game=game, browser="ben")
        told.assert_not_called()
    told.assert_called_once_with(game.code)


def test_a_stamp_changes_with_every_kind_of_change():
    game = new_game(browser="ana")
    stamps = set()
    for change in (
        lambda: None,
        lambda: seating.take_seat(game=read(game), browser="ben"),
        lambda: returning.share_seat(game=read(game), seat=1, browser="tablet"),
        lambda: throw(game, SHORTEST[0]),
        lambda: throw(game, *SHORTEST[1:]),
        lambda: series.play_again(game=read(game), browser="ana"),
        lambda: deletion.delete_games(games=Game.objects.filter(previous=game)),
    ):
        change()
        assert records.stamps([game.code]) == [read(game).stamp]
        stamps.add(read(game).stamp)
    assert len(stamps) == 7


def test_the_allowance_is_per_address_and_per_minute(settings):
    settings.SNAKES_GAMES_PER_MINUTE = 1
    new_game(browser="ana", creator="home")
    with pytest.raises(RefusedError):
        new_game(browser="ben", creator="home")
    new_game(browser="ana", creator="school")
    Game.objects.update(created_at=timezone.now() - timedelta(seconds=61))
    new_game(browser="ana", creator="home")
    assert Game.objects.count() == 3


@racing
def test_of_many_who_join_at_once_one_is_seated():
    game = read(new_game(browser="ana"))
    assert (
        sum(at_once(8, lambda who: succeeds(seating.take_seat, game=game, browser=str(who)))) == 1
    )
    assert Player.objects.count() == 2


@racing
def test_of_racing_rolls_one_is_stored():
    game = started()
    stored = at_once(
        8, lambda _: rolls.store_moves([rolls.make_move(game=game, seats=[1], after=0)])
    )
    assert Counter(map(tuple, stored)) == {(True,): 1, (False,): 7}
    assert Move.objects.count() == 1


@racing
def test_racing_rematches_make_one_game():
    game = started(*SHORTEST)
    codes = at_once(8, lambda who: series.play_again(game=game, browser=["ana", "ben"][who % 2]))
    assert set(codes) == {Game.objects.get(previous=game.id).code}


@racing
def test_racing_requests_cannot_overdraw_the_allowance(settings):
    settings.SNAKES_GAMES_PER_MINUTE = 3

    def create(_):
        try:
            return new_game(browser="ana", creator="home")
        except RefusedError:
            return None

    assert len(list(filter(None, at_once(8, create)))) == Game.objects.count() == 3


def test_a_change_wakes_robots_with_no_help_from_a_view(django_capture_on_commit_callbacks):
    game, woken = started(*SHORTEST), Mock()
    game_changed.connect(woken)
    with django_capture_on_commit_callbacks(execute=True):
        following = series.play_again(game=game, browser="ana")
    game_changed.disconnect(woken)
    assert {call.kwargs["code"] for call in woken.call_args_list} == {game.code, following}


def test_a_school_on_one_address_may_start_its_games_together():
    many(599, creator="school")
    assert new_game(browser="ana", creator="school")
