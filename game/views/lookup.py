from django.http import Http404

from game import records
from game.codes import read_code
from game.records import Record


class NoSuchGame(Http404):
    pass


def game_or_404(code: str) -> Record:
    known = read_code(code)
    game = records.load([known])[0] if known else None
    if game is None:
        raise NoSuchGame
    return game
