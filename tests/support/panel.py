"""Games for the admin panel's tests, and ways to read its pages."""

import csv
import html
import io
import re
from unittest.mock import patch

from asgiref.sync import async_to_sync

from game.core.board import Board
from game.core.rules import Rules
from game.models import Game, Move, Series
from game.play.services import rolls
from tests.support.stored import new_game, read

LIST = "/admin/game/game/"
BOARDS = "/admin/game/drawnboard/"
SIX = ("Ana", "Ben", "Caro", "Dani", "Eva", "Fede")
TINY = Board(5, {3: 12, 14: 4})


def listed(client, path=LIST, **query):
    return [game.code for game in client.get(path, query).context["cl"].result_list]


def words(markup):
    return " ".join(html.unescape(re.sub("(?s)<.*?>", " ", markup)).split())


def rows(page, table):
    body = re.search(f'(?s)id="{table}".*?<tbody>(.*?)</tbody>', page)[1]
    found = [re.findall("(?s)<td.*?</td>", row) for row in body.split("</tr>")]
    return [[words(cell) for cell in row] for row in found if row]


def page_of(game):
    return f"{LIST}{game.id}/change/"


def squares(page):
    return [int(square) for square in re.findall(r'data-token="\d"\sdata-square="(\d+)"', page)]


def six_on_a_tiny_board(*dice):
    game = new_game(
        browser="family",
        mode="local",
        names=SIX,
        rules=Rules(6, 1, "reach", TINY),
        board_choice="CDFHJKMNPQRT",
    )
    for die in dice:
        record = read(game)
        with patch.object(rolls, "throw_dice", return_value=(die, 1)):
            rolls.store_moves([rolls.make_move(game=record, seats=range(1, 7), after=record.last)])
    return read(game)


def many(count, **fields):
    every_series = Series.objects.bulk_create(Series() for _ in range(count))
    return Game.objects.bulk_create(Game(series=series, **fields) for series in every_series)


def date_back(game, moment):
    Game.objects.filter(pk=game.id).update(created_at=moment, changed_at=moment)
    Move.objects.filter(game=game.id).update(created_at=moment)


def hidden_fields(page):
    return dict(re.findall(r'<input type="hidden" name="(\w+)" value="(.*?)"', page))


def confirmation(client, path=LIST, **fields):
    """Ask to delete, and return the form that the confirmation page would send."""
    asked = {"action": "delete_selected", "index": 0, **fields}
    return hidden_fields(client.post(path, asked).text)


def pieces(client, path, **options):
    response = client.get(path, **options)
    assert response.is_async

    async def gather():
        return [piece async for piece in response.streaming_content]

    return async_to_sync(gather)()


def exported(client, path=f"{LIST}export/", **options):
    content = b"".join(pieces(client, path, **options))
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
