"""Games with questions: what is stored, and what goes over the wire."""

import json
from collections import Counter
from random import Random
from unittest.mock import patch

import pytest

from game.common.errors import RefusedError
from game.core.questions import Question
from game.kinds.questions import kind
from game.models import DrawnBoard, Game, Mode, Move
from game.play.services.faces import count_faces
from game.questions.models import Deck, QuestionSet
from tests.support.people import Person, table
from tests.support.stored import finish, read, throw

pytestmark = pytest.mark.django_db

WORDS = [Question(f"Ask {n}", (f"yes {n}",), (f"no {n}", f"never {n}")) for n in range(30)]


def a_set(questions=WORDS):
    return QuestionSet.objects.create(title="Words", deck=Deck.objects.store(questions)).code


def answer(code, dice=(1, 2), word="yes"):
    options = Person().record(code)["question"]["options"]
    (index,) = [place for place, option in enumerate(options) if option.split()[0] == word]
    return throw(code, dice, answer=index)


def test_a_right_answer_throws_two_dice_and_a_wrong_one_throws_one():
    code, ana, _ = table(2, questions=a_set(), dice=1, finish="bounce")
    first = ana.record(code)["question"]
    number = first["text"].split()[1]
    answer(code, (2, 2))
    answer(code, (6, 6), "no")
    record = ana.record(code)
    assert (record["rules"]["dice"], record["rules"]["finish"], record["turn"]) == (2, "reach", 2)
    assert [move["dice"] for move in record["moves"]] == [[2, 2], [6]]
    right = f"yes {number}"
    asked = {"text": first["text"], "given": right, "right": [right], "correct": True}
    assert record["moves"][0]["asked"] == asked
    assert record["moves"][1]["asked"]["correct"] is False
    assert count_faces().people == Counter("226")


@pytest.mark.parametrize("given", [None, 3, -1, "0", 0.0, True, [0]])
def test_an_answer_that_is_not_on_offer_changes_nothing(given):
    code, *_ = table(2, questions=a_set())
    with pytest.raises(RefusedError, match="bad_choice"):
        throw(code, (1, 2), answer=given)
    assert read(code).last == 0


def test_there_is_a_question_only_while_somebody_is_on_turn_and_it_stays_the_same():
    code, ana = table(1, seats=2, questions="times")
    assert ana.record(code)["question"] is None
    (ben := Person()).does(code, "join")
    assert ana.record(code)["question"] == ben.record(code)["question"] is not None
    assert ana.record(finish(code).code)["question"] is None


def test_no_page_or_record_has_the_seed_the_deck_or_the_sets_id():
    set_id = a_set()
    code, _, ben = table(2, questions=set_id)
    row = Game.objects.get(code=code)
    assert ben.record(code)["question"].keys() == {"text", "options"}
    assert json.dumps(ben.record(code)).count("yes ") == 1
    pages = [ben.get(path) for path in (f"/g/{code}/", f"/g/{code}/record.json", "/", "/new/")]
    finish(code)
    pages += [ben.get(f"/g/{code}/{part}") for part in ("", "ending/", "review/", "again/")]
    for page in pages:
        assert page.status_code == 200
        assert not any(
            secret in page.text for secret in (set_id, row.deal["seed"], row.options["deck"])
        )


def test_the_review_lists_what_each_player_missed_and_nobody_elses_mistakes():
    code, ana, ben = table(2, questions=a_set(WORDS[:1]))
    for word in ("no", "never", "no", "yes", "yes"):
        answer(code, word=word)
    Move.objects.filter(number=2).update(by_stand_in=True)
    with patch.object(kind, "ROBOT_ACCURACY", 1):
        finish(code)

    anas, bens, visitors = (one.get(f"/g/{code}/review/") for one in (ana, ben, Person()))
    ((seat, score),) = anas.context["scores"]
    assert (seat.number, score.asked - score.correct) == (1, 2)
    assert score.misses == [("Ask 0", "", ["yes 0"], ["no 0"], True)]
    assert "yes 0" in anas.text
    assert "Not one missed!" in bens.text
    assert "Ask 0" not in bens.text + visitors.text


def test_a_talking_game_has_no_score():
    code, ana, _ = table(2, questions=a_set([Question("A film you liked")]))
    assert ana.get(f"/g/{finish(code).code}/review/").context["scores"] == []


def test_a_talking_game_needs_no_answer():
    code, ana, _ = table(2, questions=a_set([Question("A film"), Question("A place")]))
    assert ana.record(code)["question"]["options"] == []
    with pytest.raises(RefusedError, match="bad_choice"):
        throw(code, (1, 2), answer=0)
    assert throw(code, (1, 2)).moves[0].throw.dice == (1, 2)


def test_robot_is_right_three_times_in_four():
    game = read(Person().create(mode="computer", questions=a_set()))
    options = game.kind.card(game).options
    with patch.object(kind, "robot_chance", Random(1)):
        given = Counter(options[game.kind.robot_choice(game)["answer"]][:2] for _ in range(2000))
    assert given["ye"] / 2000 == pytest.approx(0.75, abs=0.03)
    assert given["no"] > 150 < given["ne"]


@pytest.mark.parametrize("mode", Mode.values)
def test_a_rematch_goes_on_to_the_questions_that_each_player_has_not_met(mode):
    ana = Person()
    code = ana.create(mode=mode, questions=a_set(), board="small")
    while read(code).status == "waiting":
        (Person() if read(code).seats else ana).does(code, "join")
    with patch.object(kind, "ROBOT_ACCURACY", 1):
        games = [finish(code), finish(ana.does(code, "rematch"))]
    met = [
        (game.seat(outcome.throw.seat).label, decision["question"])
        for game in games
        for outcome, decision in ((move, move.decision) for move in game.moves)
    ]
    assert len(set(met)) == len(met)


def test_a_rematch_can_take_up_change_and_drop_questions():
    code, ana, _ = table(2, board="small")
    seen = []
    for choices in [{"questions": "times"}, {"questions": a_set()}, {}, {"questions": ""}]:
        code = ana.does(finish(code).code, "rematch", **choices)
        question = ana.record(code)["question"]
        seen.append((question and "Ask" in question["text"], read(code).rules.finish))
    assert seen == [(False, "reach"), (True, "reach"), (True, "reach"), (None, "bounce")]


def test_a_game_and_its_rematch_outlive_their_set():
    code, ana, _ = table(2, questions=a_set())
    answer(code)
    QuestionSet.objects.all().delete()
    assert "Ask" in ana.record(ana.does(finish(code).code, "rematch"))["question"]["text"]


def test_the_board_must_work_with_one_die_too(client):
    wall = DrawnBoard.objects.create(side=5, jumps=[[head, 1] for head in range(10, 16)])
    assert client.post("/games/", {"board": wall.code, "questions": "times"}).status_code == 400
    assert client.post("/games/", {"board": "surprise", "questions": "times"}).status_code == 302


def test_an_unknown_set_is_refused(client):
    response = client.post("/games/", {"questions": "CDFH34JK79MN"})
    assert (response.status_code, "find those questions" in response.text) == (400, True)


@pytest.mark.parametrize("decision", [None, {"question": 99, "correct": True}, {"question": 1}])
def test_a_move_whose_answer_does_not_fit_is_damage(decision):
    code, *_ = table(2, questions=a_set())
    answer(code)
    Move.objects.update(decision=decision)
    assert read(code) is None


@pytest.mark.parametrize(("is_same_set", "is_carried"), [(True, True), (False, False)])
def test_progress_is_carried_only_into_the_same_questions(is_same_set, is_carried):
    code, ana, _ = table(2, questions=a_set(), board="small")
    choices = {} if is_same_set else {"questions": a_set(WORDS[::-1])}
    rematch = read(ana.does(finish(code).code, "rematch", **choices))
    assert [bool(seat.earlier_progress) for seat in rematch.seats] == [is_carried] * 2


@pytest.mark.parametrize(("by_stand_in", "comes_back"), [(False, True), (True, False)])
def test_only_a_players_own_mistake_comes_back(by_stand_in, comes_back):
    code, ana, _ = table(2, questions=a_set())
    missed, asked = ana.record(code)["question"]["text"], []
    answer(code, word="no")
    Move.objects.update(by_stand_in=by_stand_in)
    for _ in range(5):
        answer(code)
        asked.append(ana.record(code)["question"]["text"])
        answer(code)
    assert (missed in asked) == comes_back
