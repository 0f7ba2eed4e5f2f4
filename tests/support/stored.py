"""Games in the test database, made through the services."""

from unittest.mock import patch

from game import records, services


def read(game):
    return records.load([game if isinstance(game, str) else game.code])[0]


def throw(game, *throws):
    for dice in throws:
        record = read(game)
        with patch.object(services, "throw_dice", return_value=dice):
            roll = services.roll(game=record, seats=[1, 2], after=record.last)
        assert services.store_rolls([roll]) == [True]
    return read(game)


def started(*throws, host="ana", guest="ben", names=("Ana", "Ben")):
    game = services.create_game(browser=host, name=names[0])
    services.join_game(game=read(game), browser=guest, name=names[1])
    return throw(game, *throws)
