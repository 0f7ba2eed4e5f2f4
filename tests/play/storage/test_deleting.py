"""Deleting many games while others write to the database."""

from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from django.core.management import call_command
from django.db import OperationalError, connection, connections

from game.models import Game, Move
from game.play.services import deletion, rolls, series
from tests.support.games import SHORTEST
from tests.support.stored import age, finish, locked_out, read, started

pytestmark = pytest.mark.django_db(transaction=True)


def test_prune_outwaits_a_busy_database():
    age(started(), days=31)
    with locked_out([True] * 10):
        call_command("prune", "--days=30")
    assert not Game.objects.exists()


def test_an_outage_is_not_waited_for_for_ever(monkeypatch):
    monkeypatch.setattr("game.common.batches.PATIENCE_SECONDS", 0)
    started()
    with locked_out([True]), pytest.raises(OperationalError):
        deletion.delete_games(games=Game.objects.all())
    assert Game.objects.exists()


def test_a_roll_in_a_game_that_is_being_deleted_does_not_stop_the_deletion():
    game = started((1, 2))
    move, rolled = rolls.make_move(game=game, seats=[2], after=1), []

    def roll():
        try:
            return rolls.store_moves([move])
        finally:
            connections.close_all()

    def roll_once_the_moves_have_gone(execute, sql, *arguments):
        result = execute(sql, *arguments)
        if sql.startswith('DELETE FROM "game_move"'):
            rolled.append(pool.submit(roll))
            wait(rolled, timeout=0.3)
        return result

    with ThreadPoolExecutor(1) as pool, connection.execute_wrapper(roll_once_the_moves_have_gone):
        assert deletion.delete_games(games=Game.objects.all()) == 1
    assert (rolled[0].result(), Move.objects.count()) == ([False], 0)


def test_deleting_a_rematch_is_not_activity_in_the_game_before_it():
    first = started(*SHORTEST)
    second = finish(series.play_again(game=first, browser="ana"))
    series.play_again(game=second, browser="ana")
    before = read(first)
    deletion.delete_games(games=Game.objects.filter(pk=second.id))
    assert read(first).last_activity == before.last_activity
    assert read(first).stamp != before.stamp
