"""This server's own counts of each face."""

from collections import Counter
from importlib import import_module

import pytest
from django.apps import apps
from django.core.management import call_command

from game.models import FaceCounts, Move
from game.play.services import faces
from tests.support.people import Person
from tests.support.stored import age, at_once, finish, started, throw

pytestmark = pytest.mark.django_db


def thrown(game):
    return Counter(str(face) for _, one, *_ in game.moves for face in one.dice)


def test_people_are_counted_apart_from_robots_and_stand_ins(client):
    throw(Person().create(mode="computer"), (1, 2), (3, 3), (3, 4))
    throw(Person().create(mode="local", dice=1), (5,), (6,))
    Move.objects.filter(die1=6).update(by_stand_in=True)
    assert faces.count_faces() == (Counter("125"), Counter("33346"))
    page = client.get("/dice/").context
    assert page["robots"]["faces"] == [(1, 0), (2, 0), (3, 3), (4, 1), (5, 0), (6, 1)]
    assert page["people"]["total"] == 3


def test_the_upgrade_counts_the_moves_that_it_finds():
    throw(Person().create(mode="computer"), (1, 2), (3, 3), (3, 4))
    import_module("game.migrations.0003_series_and_search_names").count_faces(apps, None)
    Move.objects.all().delete()
    started((5, 6))
    assert faces.count_faces() == (Counter("1256"), Counter("3334"))


def test_a_new_server_has_a_page_too(client):
    assert client.get("/dice/").context["people"]["total"] == 0


def test_every_look_is_complete_and_counts_each_move_once(monkeypatch):
    monkeypatch.setattr(faces, "MOVES_PER_STEP", 7)
    expected = Counter()
    for _ in range(2):
        game = finish(started())
        expected += thrown(game)
        assert faces.count_faces().people == expected
        age(game, minutes=2)
        assert faces.count_faces().people == faces.count_faces().people == expected


def test_settled_moves_are_not_read_again():
    game = finish(started())
    age(game, minutes=2)
    faces.count_faces()
    Move.objects.update(die1=1, die2=1)
    assert faces.count_faces().people == thrown(game)


def test_pruned_games_still_count():
    game = finish(started())
    age(game, days=2)
    call_command("prune", "--days=1")
    assert (Move.objects.count(), faces.count_faces().people) == (0, thrown(game))


@pytest.mark.django_db(transaction=True)
def test_many_who_look_at_once_count_nothing_twice(monkeypatch):
    monkeypatch.setattr(faces, "MOVES_PER_STEP", 7)
    game = finish(started())
    age(game, minutes=2)
    assert at_once(4, lambda _: faces.count_faces().people) == [thrown(game)] * 4
    assert FaceCounts.objects.get().people == thrown(game)
