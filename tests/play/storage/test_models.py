"""The database itself refuses what the rules forbid."""

import pytest
from django.db import DataError, IntegrityError, connection

from game.models import Game, Holder, Move, Player, Series

pytestmark = pytest.mark.django_db

MOVE = {"number": 1, "seat": 1, "die1": 1, "die2": 2, "square": 3}


@pytest.fixture
def game():
    return Game.objects.create(
        series=Series.objects.create(),
    )


@pytest.mark.parametrize(
    "fields",
    [
        {"mode": "other"},
        {"status": "other"},
        {"status": "finished"},
        {"status": "finished", "winner": 3},
        {"status": "playing", "winner": 1},
        {"status": "waiting", "mode": "computer"},
    ],
)
def test_an_impossible_game(fields):
    with pytest.raises(IntegrityError):
        Game.objects.create(series=Series.objects.create(), **fields)


@pytest.mark.parametrize("fields", [{"seat": 0}, {"seat": 7}, {"seat": 1, "name": "x" * 41}])
def test_an_impossible_player(game, fields):
    with pytest.raises((IntegrityError, DataError)):
        Player.objects.create(game=game, label=1, **fields)


@pytest.mark.parametrize(
    "fields", [{"number": 0}, {"seat": 7}, {"die1": 0}, {"die2": 7}, {"square": 0}, {"square": 101}]
)
def test_an_impossible_move(game, fields):
    with pytest.raises(IntegrityError):
        Move.objects.create(game=game, **MOVE | fields)


@pytest.mark.parametrize(
    "make",
    [
        lambda game: Move.objects.create(game=game, **MOVE),
        lambda game: Player.objects.create(game=game, label=1, seat=1),
        lambda game: Game.objects.create(series=Series.objects.create(), previous=game),
        lambda game: Game.objects.create(series=Series.objects.create(), code="CDFH34JK79MN"),
        lambda game: Holder.objects.create(
            player=Player.objects.get_or_create(game=game, seat=1, label=1)[0], browser="ana"
        ),
    ],
    ids=["move number", "seat", "rematch", "code", "holder"],
)
def test_there_can_be_only_one(game, make):
    make(game)
    with pytest.raises(IntegrityError):
        make(game)


def test_a_commit_is_on_disk_before_it_returns():
    with connection.cursor() as cursor:
        sqlite = connection.vendor == "sqlite"
        cursor.execute("PRAGMA synchronous" if sqlite else "SHOW synchronous_commit")
        assert cursor.fetchone() == ((2,) if sqlite else ("on",))
