"""Games of Tactics: what is stored, and what goes over the wire."""

from collections import Counter
from contextlib import contextmanager
from unittest.mock import patch

import pytest

from game.core.tactics.solution import solved_boards
from game.errors import RefusedError
from game.models import Game, Mode, Move, Player
from game.services import rolls
from game.services.faces import count_faces
from tests.support.people import Person, column, table
from tests.support.stored import at_once, finish, read, throw

pytestmark = pytest.mark.django_db


@contextmanager
def dealing(*faces):
    with patch.object(rolls, "throw_dice", side_effect=[(face, 1) for face in faces]):
        yield


def dealt(*faces, **choices):
    with dealing(*faces):
        return Person().create(hand=3, **{"mode": "local", **choices})


def test_a_move_plays_one_die_of_the_hand_and_draws_another():
    code = dealt(6, 2, 1, 4, 3, 4, dice=2)
    before = Person().record(code)
    assert (before["dealt"], before["opening"]) == ([[1, 2, 6], [3, 4, 4]], [0.6593, 0.3407])
    assert before["destinations"][1] == {"die": 2, "landing": 2, "jump": "ladder", "square": 38}
    throw(code, (5, 3), die=6)
    record = Person().record(code)
    (move,) = record["moves"]
    assert (move["dice"], move["drawn"], move["again"], record["turn"]) == ([6], 5, False, 2)
    assert column(code, "hand") == [[1, 2, 5], [3, 4, 4]]
    assert (record["dealt"], record["rules"]["dice"]) == (before["dealt"], 1)


def test_a_move_says_which_die_was_quickest_and_nothing_does_before_it():
    code = dealt(1, 3, 5, 1, 1, 1)
    assert not {"best", "cost"} & set(Person().get(f"/g/{code}/record.json").text.split('"'))
    (move,) = Person().record(throw(code, (1, 1), die=3).code)["moves"]
    assert (move["best"], move["cost"]) == (1, 0.13)


@pytest.mark.parametrize("die", [None, 4, 0, "1", 1.0, True, [1]])
def test_a_die_that_is_not_in_the_hand_changes_nothing(die):
    code = dealt(1, 2, 6, 3, 4, 4)
    with pytest.raises(RefusedError, match="bad_choice"):
        throw(code, (1, 2), die=die)
    assert read(code).last == 0


def test_hands_are_dealt_when_the_game_starts_to_those_who_are_there():
    code, ana, _ = table(2, seats=5, hand=3)
    assert (ana.record(code)["dealt"], column(code, "hand")) == ([], [[], []])
    with dealing(1, 2, 3, 4, 5, 6):
        ana.does(code, "start")
    assert ana.record(code)["dealt"] == [[1, 2, 3], [4, 5, 6]]


@pytest.mark.django_db(transaction=True)
def test_racing_to_start_deals_once_and_counts_dice_as_they_are_thrown():
    code, ana, _ = table(2, seats=3, hand=3)
    with dealing(6, 6, 6, 6, 6, 6):
        at_once(4, lambda _: ana.post(f"/g/{code}/start/"))
    throw(code, (2, 5), die=6)
    dealt(1, 1, 1, 3, 3, 3, mode="computer")
    assert count_faces() == (Counter("6666662111"), Counter("333"))


@pytest.mark.parametrize(
    ("robots", "is_computer", "die"), [("", True, 5), ("sharp", True, 1), ("sharp", False, 5)]
)
def test_the_sharp_robot_plays_the_quickest_die_and_a_stand_in_is_easy(robots, is_computer, die):
    code = dealt(1, 3, 5, 1, 1, 1, robots=robots)
    Player.objects.update(is_computer=is_computer, has_stand_in=not is_computer)
    game = read(code)
    assert game.kind.robot_choice(game).die == die


@pytest.mark.parametrize("mode", Mode.values)
def test_a_rematch_is_dealt_afresh_and_keeps_its_robots(mode):
    ana = Person()
    code = ana.create(mode=mode, hand=3, robots="sharp", seats=3, board="small", finish="reach")
    while read(code).status == "waiting":
        (Person() if read(code).seats else ana).does(code, "join")
    first = finish(code)
    with dealing(*[2] * 9):
        second = read(ana.does(code, "rematch"))
    assert (second.rules, second.kind.robots) == (first.rules, "sharp")
    assert second.kind.dealt == ((2, 2, 2),) * 3


def test_a_rematch_can_change_from_any_kind_to_any_other():
    code, ana, _ = table(2, board="small")
    seen = []
    for choices in [{"hand": 3}, {"questions": "times"}, {"hand": 3}, {"hand": ""}]:
        code = ana.does(finish(code).code, "rematch", **choices)
        seen.append((read(code).kind.name, read(code).rules.dice))
    assert seen == [("tactics", 1), ("questions", 2), ("tactics", 1), ("plain", 2)]


@pytest.mark.parametrize(
    "fields", [{"hand": 2}, {"hand": 3, "robots": "cruel"}, {"hand": 3, "questions": "times"}]
)
def test_a_bad_choice_is_refused(client, fields):
    assert (client.post("/games/", fields).status_code, Game.objects.count()) == (400, 0)


def test_a_new_games_page_does_not_wait_for_its_board_to_be_solved():
    ana = Person()
    with patch.object(solved_boards, "get", side_effect=AssertionError):
        for mode in ("local", "friend"):
            assert ana.get(f"/g/{ana.create(hand=3, board='surprise', mode=mode)}/").text


@pytest.mark.parametrize(
    "damage",
    [
        lambda: Game.objects.update(dealt=None),
        lambda: Game.objects.update(dealt=[[2, 2, 2], [2, 2, 2]]),
        lambda: Move.objects.update(decision={"drawn": 7, "hand": [1, 5, 7]}),
        lambda: Move.objects.update(decision={"drawn": 1, "hand": [6, 6, 6]}),
        lambda: Move.objects.update(decision=None),
    ],
)
def test_hands_that_do_not_fit_the_moves_are_damage(damage):
    code = dealt(1, 3, 5, 1, 1, 1)
    throw(code, (1, 1), die=3)
    damage()
    assert read(code) is None
