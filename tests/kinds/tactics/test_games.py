"""Games of Tactics: what is stored, and what goes over the wire."""

from collections import Counter
from contextlib import contextmanager
from unittest.mock import patch

import pytest
from django.utils.html import strip_tags

from game.common.errors import RefusedError
from game.core.tactics.review import Lead
from game.core.tactics.solution import solved_boards
from game.kinds.tactics.review import verdict
from game.models import Game, Mode, Move, Player
from game.play.services import rolls
from game.play.services.faces import count_faces
from tests.support.people import Person, column, table
from tests.support.stored import at_once, finish, read, started, throw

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
    assert game.kind.robot_choice(game)["die"] == die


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
    assert second.deal["hands"] == [[2, 2, 2]] * 3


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
        lambda: Game.objects.update(deal={}),
        lambda: Game.objects.update(deal={"hands": [[2, 2, 2], [2, 2, 2]]}),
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


def blunders():
    """Ana meets square 20 with 1, 2 and 6, takes the ladder on 21, and Robot plays out the game."""
    code = dealt(6, 6, 6, 3, 4, 4, name="Ana", name2="<i>Ben")
    for die, drawn in [(6, 2), (3, 5), (6, 1), (4, 1), (6, 2), (4, 3), (2, 6), (5, 6), (1, 1)]:
        throw(code, (drawn, 1), die=die)
    return finish(code).code


def review_of(code, **headers):
    page = Person().get(f"/g/{code}/review/", headers=headers)
    return page, " ".join(strip_tags(page.text).split())


def test_the_review_explains_the_worst_moves_and_its_figures_add_up():
    code = blunders()
    page, text = review_of(code)
    assert "Playing the 2 keeps a 6 for the ladder from 28 to 84." in text
    assert "Move 9, from 20 holding 1, 2, 6 +3.03 turns" in text
    assert "<i>" not in page.text
    assert "usual" not in text  # The plain game's luck would be wrong here.
    for seat, added, total in page.context["split"]:
        *figures, shown = (
            float(str(one).replace("\N{MINUS SIGN}", "-")) for one in (*added, total)
        )
        assert sum(figures) == pytest.approx(shown)
        costs = [
            one["cost"] for one in Person().record(code)["moves"] if one["seat"] == seat.number
        ]
        assert figures[0] == pytest.approx(sum(costs), abs=0.005 * len(costs))
    assert "+3,03 turnos" in review_of(code, accept_language="es")[1]


def test_the_review_does_not_blame_a_person_for_a_stand_ins_move():
    code = blunders()
    assert review_of(code)[0].context["verdict"]
    Move.objects.filter(number=9).update(by_stand_in=True)
    page, text = review_of(code)
    assert "Move 9," not in text
    assert "Robot stood in for 1 move, which is not counted here." in text
    assert {seat.number: added[1] for seat, added, _ in page.context["split"]} == {
        1: "+3.03",
        2: "0.00",
    }
    assert not page.context["verdict"]


@pytest.mark.parametrize(
    ("lead", "words"),
    [
        (Lead(2, 0.5), "Ana gained 2.00 turns on Ben by choosing, and 0.50 from the dice."),
        (
            Lead(-1, 3),
            "Ben gained 1.00 turns on Ana by choosing better, but lost 3.00 to the dice.",
        ),
        (
            Lead(3, -1),
            "Ben gained 1.00 turns on Ana from the dice, but lost 3.00 by slower choices.",
        ),
    ],
)
def test_the_verdict_gives_each_part_of_the_winners_lead_to_the_right_player(lead, words):
    assert " ".join(strip_tags(verdict(lead, *started().seats)).split()) == words
