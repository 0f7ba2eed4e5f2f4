"""The service that renames a person in their whole series."""

from unittest.mock import patch

import pytest

from game.common import broadcast
from game.models import Game, Player
from game.play.services import names, series
from tests.support.games import SHORTEST
from tests.support.stored import age, finish, new_game, read, started, succeeds

pytestmark = pytest.mark.django_db


def rematch(game):
    return read(series.play_again(game=finish(game), browser="ana"))


def names_in(*games):
    return [[seat.name for seat in read(game).seats] for game in games]


def test_a_name_changes_in_earlier_and_later_games_and_nowhere_else():
    first, other = started(), started()
    second = rematch(first)
    third = rematch(second)
    names.rename(game=second, label=2, name="Íñigo")
    assert names_in(first, second, third, other) == [
        *(["Ana", "Íñigo"], ["Íñigo", "Ana"], ["Ana", "Íñigo"], ["Ana", "Ben"])
    ]
    assert Player.objects.filter(search_name="inigo").count() == 3


def test_open_rooms_notice_but_it_is_not_play(django_capture_on_commit_callbacks):
    first = started(*SHORTEST)
    games = [first, rematch(first)]
    for game in games:
        age(game, days=9)
    before = [read(game) for game in games]
    with (
        patch.object(broadcast, "ask_rooms_to_reload") as told,
        django_capture_on_commit_callbacks(execute=True),
    ):
        names.rename(game=first, label=1, name="")
    assert {call.args[0] for call in told.call_args_list} == {game.code for game in games}
    for old in before:
        assert read(old).stamp != old.stamp
        assert (read(old).last_activity - old.last_activity).total_seconds() < 0.001


def test_only_a_person_can_be_renamed():
    game = read(new_game(browser="ana", mode="computer", name="Ana"))
    for label in (2, 3):
        assert not succeeds(names.rename, game=game, label=label, name="Eva")
    assert names_in(game) == [["Ana", "Robot"]]
    Game.objects.all().delete()
    assert not succeeds(names.rename, game=game, label=1, name="Eva")
