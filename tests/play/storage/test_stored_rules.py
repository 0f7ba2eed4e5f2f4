"""A game keeps the rules that it began with, and one that cannot be replayed harms no other."""

from itertools import product
from unittest.mock import patch

import pytest
from django.db import connection

from game.core import odds, race
from game.core.board import Board
from game.core.rules import DICE_COUNTS, FINISHES, Rules
from game.core.stock import STOCK_BOARDS
from game.models import DrawnBoard, Game, Mode, Move, Player
from game.play import records
from tests.support.games import SHORTEST
from tests.support.people import Person
from tests.support.stored import finish, read, started, throw

pytestmark = pytest.mark.django_db

TINY = Board(5, {3: 12, 9: 18, 14: 4, 23: 7})


def drawn(board):
    return DrawnBoard.objects.create(side=board.side, jumps=board.pairs).code


def begin(ana, **choices):
    code = ana.create(seats=3, **choices)
    while read(code).status == "waiting":
        (Person() if read(code).seats else ana).does(code, "join")
    return code


@pytest.mark.parametrize("mode", Mode.values)
@pytest.mark.parametrize("choice", [*STOCK_BOARDS, "drawn"])
def test_every_choice_is_played_in_every_mode_and_carried_into_the_rematch(mode, choice):
    board, ana = STOCK_BOARDS.get(choice, TINY), Person()
    choice = drawn(board) if choice == "drawn" else choice
    for dice, ending in product(DICE_COUNTS, FINISHES):
        code = begin(ana, mode=mode, board=choice, dice=dice, finish=ending, counting="on")
        game = finish(code)
        following = read(ana.does(code, "rematch"))
        assert (game.rules.dice, game.rules.finish, game.rules.board) == (dice, ending, board)
        assert game.moves[-1].throw.square == board.goal
        assert (following.rules, following.mode, following.setup.counting) == (
            game.rules,
            mode,
            "on",
        )


@pytest.mark.parametrize(
    ("mode", "dice", "ending"),
    [
        ("friend", 2, "bounce"),
        ("computer", 1, "bounce"),
        ("local", 2, "reach"),
        ("screen", 1, "reach"),
    ],
)
def test_a_surprise_is_new_in_each_rematch(mode, dice, ending):
    ana = Person()
    game = finish(begin(ana, mode=mode, board="surprise", dice=dice, finish=ending))
    rules = read(ana.does(game.code, "rematch")).rules
    assert (rules.seats, rules.dice, rules.finish) == (3, dice, ending)
    assert len({rules.board, game.rules.board, STOCK_BOARDS["classic"]}) == 3


def test_the_record_gives_the_rules_and_every_seats_chances():
    ana = Person()
    code = begin(ana, mode="local", board=drawn(TINY), dice=1, finish="reach")
    throw(code, (6,), (3,))
    record = ana.record(code)
    jumps = [[3, 12], [9, 18], [14, 4], [23, 7]]
    board = {"side": 5, "jumps": jumps}
    assert record["rules"] == {"seats": 3, "dice": 1, "finish": "reach", "board": board}
    assert record["opening"] == [0.3908, 0.3296, 0.2796]
    assert [(move["dice"], move["again"]) for move in record["moves"]] == [
        ([6], True),
        ([3], False),
    ]
    for move in record["moves"]:
        assert (len(move["chances"]), move["chances"][0]) == (3, move["odds"])
        assert sum(move["chances"]) == pytest.approx(1, abs=0.001)


def test_a_table_of_chances_that_never_settles_ends_at_600_turns():
    rules = Rules(3, 1, "reach", TINY)
    with patch.object(race, "has_settled", return_value=False) as asked:
        chances = odds.Odds(rules).chances(rules.start)
    assert len(asked.call_args.args[0]) == 600
    assert chances == pytest.approx([0.390816, 0.329623, 0.279561], abs=1e-6)


@pytest.mark.parametrize("choice", STOCK_BOARDS)
def test_changing_a_stock_board_leaves_stored_games_and_their_rematches_alone(choice):
    ana = Person()
    game = finish(begin(ana, mode="local", board=choice))
    with patch.dict(STOCK_BOARDS, {choice: TINY}):
        assert read(game) == game
        assert read(ana.does(game.code, "rematch")).rules == game.rules
        assert read(ana.create(board=choice)).rules.board == TINY


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"dice": 3}, "one die or two"),
        ({"finish": "never"}, "ways to finish"),
        ({"board": "huge"}, "find that board"),
        ({"board": "CDFH34JK79MN"}, "find that board"),
    ],
)
def test_a_bad_choice_is_refused(client, fields, words):
    response = client.post("/games/", fields)
    assert (response.status_code, words in response.text, Game.objects.count()) == (400, True, 0)


def test_a_drawn_board_is_refused_under_rules_that_cannot_finish_it(client):
    wall = drawn(Board(5, dict.fromkeys(range(10, 16), 1)))  # One die cannot get past.
    response = client.post("/games/", {"board": wall, "dice": 1})
    assert (response.status_code, "10, 11, 12, 13, 14, 15" in response.text) == (400, True)
    assert client.post("/games/", {"board": wall, "dice": 2}).status_code == 302


@pytest.mark.parametrize(
    "damage",
    [
        lambda pk: Move.objects.create(game_id=pk, number=6, seat=2, die1=1, die2=2, square=3),
        lambda pk: Move.objects.filter(game=pk, number=2).delete(),
        lambda pk: Move.objects.filter(game=pk).update(die2=None),
        lambda pk: Game.objects.filter(pk=pk).update(jumps=[[5, 500]]),
        lambda pk: Game.objects.filter(pk=pk).update(jumps=7),
        lambda pk: Player.objects.filter(game=pk, seat=2).update(seat=3),
        lambda pk: Game.objects.filter(pk=pk).update(kind="unknown"),
        lambda pk: Move.objects.filter(game=pk, number=5).update(die1=1),
        lambda pk: Move.objects.filter(game=pk, number=3).update(square=4),
        lambda pk: Move.objects.filter(game=pk, number=3).update(seat=2),
        lambda pk: Game.objects.filter(pk=pk).update(jumps=[]),
        lambda pk: Game.objects.filter(pk=pk).update(winner=2),
        lambda pk: Move.objects.filter(game=pk, number=5).delete(),
    ],
    ids=[
        *("past the end", "gap", "die", "jump", "board", "seat", "kind"),
        *("another face", "another square", "another thrower", "other rules"),
        *("another winner", "no winning move"),
    ],
)
def test_a_damaged_game_spoils_no_other(client, damage, caplog):
    broken, sound = started(*SHORTEST), started((1, 2))
    damage(broken.id)
    assert records.load([broken.code, sound.code]) == [None, sound]
    assert records.games_of("ana") == [sound]
    assert broken.code in caplog.text
    assert "That game is damaged" in client.get(f"/g/{broken.code}/").text


def test_a_game_that_is_won_while_it_is_being_read_is_not_damaged():
    game = started(*SHORTEST[:-1])
    winning_throws = [SHORTEST[-1]]

    def win_after_the_game_is_read(execute, sql, *arguments):
        if "die1" in sql and winning_throws:
            throw(game, winning_throws.pop())
        return execute(sql, *arguments)

    with connection.execute_wrapper(win_after_the_game_is_read):
        assert read(game).last == len(SHORTEST) - 1
    assert read(game).status == "finished"
