"""Typed and spoken answers, and a set's languages: what is stored, and who is told what."""

import json

import pytest

from game.common.errors import RefusedError
from game.models import Game
from game.questions.models import QuestionSet
from tests.classes.room import Room
from tests.support.panel import LIST, exported, page_of, rows
from tests.support.people import Person
from tests.support.stored import finish, read, throw

pytestmark = pytest.mark.django_db


def a_set(text="perro\tdoggy\tkitten", owner=None, **fields):
    return (owner or Person()).post("/questions/", {"text": text, **fields}).url.split("/")[2]


def a_game(**choices):
    ana = Person()
    return ana.create(**{"mode": "local", "questions": a_set(), "board": "small"} | choices), ana


def test_a_typed_answer_is_stored_as_it_was_typed_and_stays_text(admin):
    code, ana = a_game(answering="type")
    assert ana.record(code)["question"] == {"text": "perro", "options": [], "keyboard": "text"}
    assert "doggy" not in ana.get(f"/g/{code}/").text
    for typed in (" DOGGY.", "=<b>cat", ""):
        throw(code, (1, 2), typed=typed)
    moves = ana.record(code)["moves"]
    assert [(move["asked"]["given"], len(move["dice"])) for move in moves] == [
        (" DOGGY.", 2),
        ("=<b>cat", 1),
        ("", 1),
    ]
    assert exported(admin, f"{LIST}export/moves/")[1]["Answer"] == "'=<b>cat"
    game = finish(code)
    for page in (ana.get(f"/g/{code}/review/"), admin.get(page_of(game))):
        assert "=&lt;b&gt;cat" in page.text


@pytest.mark.parametrize(
    ("answering", "choices"),
    [
        ("choose", [{"typed": "doggy"}, {"correct": True}]),
        ("type", [{}, {"answer": 0}, {"correct": True}]),
        ("type", [{"typed": one} for one in (7, ["doggy"], "a" * 121, "a\0", "\ud800")]),
        ("say", [{}, {"answer": 0}, {"typed": "doggy"}, {"correct": 1}]),
    ],
)
def test_a_roll_must_answer_in_the_games_own_way(answering, choices):
    code, _ = a_game(answering=answering)
    for choice in choices:
        with pytest.raises(RefusedError, match="bad_choice"):
            throw(code, (1, 2), **choice)


def test_a_spoken_answer_is_marked_by_the_screen_which_alone_is_told_it(admin):
    code, ana = a_game(answering="say")
    assert ana.record(code)["question"]["right"] == ["doggy"]
    assert "right" not in Person().record(code)["question"]
    assert "right" not in Person().get(f"/g/{code}/").context["setup"]["update"]["question"]
    game = throw(code, (1, 2), correct=False)
    (move,) = ana.record(code)["moves"]
    assert move["asked"] == {"text": "perro", "given": None, "right": ["doggy"], "correct": False}
    assert move["dice"] == [1]
    shown = rows(admin.get(page_of(game)).text, "moves")[0][4]
    assert shown == "perro ✗ Wrong: said aloud Right answer: doggy"
    finish(code)
    review = ana.get(f"/g/{code}/review/").text
    assert "doggy" in review
    assert "Answer given" not in review


def test_answers_are_said_only_on_one_screen():
    ana, saying = Person(), {"questions": "times", "answering": "say"}
    for mode in ("friend", "computer", "screen"):
        assert ana.post("/games/", {"mode": mode, **saying}).status_code == 400
    assert ana.post("/classes/", saying).status_code == 400
    assert not Game.objects.exists()
    code = finish(ana.create(mode="computer", questions="times", board="small")).code
    assert ana.post(f"/g/{code}/rematch/", saying).status_code == 400
    assert 'value="say"' not in ana.get(f"/g/{code}/again/").text
    assert 'value="say"' not in ana.get("/classes/").text
    assert 'value="say"' in ana.get("/new/").text


def test_a_class_types_and_listens_and_its_report_has_what_was_typed():
    room = Room(
        "Ana", "Ben", questions=a_set("necessary\nrhythm"), answering="type", voice="listen"
    )
    code = room.start().game_of("Ana")
    record = room["Ana"].record(code)
    assert (record["rules"]["answering"], record["rules"]["voice"]) == ("type", "listen")
    throw(code, (1, 2), typed=record["question"]["text"])
    throw(code, (1, 2), typed="<i>rithm")
    game = throw(code, (1, 2), typed="")
    assert [move.decision["correct"] for move in game.moves] == [True, False, False]
    report = room.teacher.get(f"/c/{room.code}/report/")
    assert "&lt;i&gt;rithm" in report.text
    assert [one for row in report.context["report"].questions for one in row.wrong] == ["<i>rithm"]


def test_a_game_keeps_the_languages_that_its_set_had():
    ana = Person()
    key = a_set(owner=ana, question_language="es_mx", answer_language="en")
    code = ana.create(mode="local", questions=key)

    def after_editing(**fields):
        ana.post(f"/q/{key}/edit/", {"text": "gato\tcat\tdog", **fields})
        listed = json.loads(ana.get(f"/q/{key}/questions.json").text)
        return listed["question_language"], listed["answer_language"]

    assert after_editing() == ("es-MX", "en")
    assert after_editing(question_language="", answer_language="fr") == ("", "fr")
    QuestionSet.objects.all().delete()
    throw(code, (1, 2), answer=0)
    record, languages = ana.record(code), {"question": "es-MX", "answer": "en"}
    assert record["question"]["languages"] == record["moves"][0]["asked"]["languages"] == languages
    assert read(code).kind.quiz.questions[0].text == "perro"


@pytest.mark.parametrize("tag", ["Spanish", "e", "en-US-US", "<b>", "en\0"])
def test_a_language_must_be_a_tag(tag):
    answer = Person().post("/questions/", {"text": "perro - dog", "answer_language": tag})
    assert answer.status_code == 400


@pytest.mark.django_db
def test_things_to_talk_about_are_not_dictated():
    room = Room("Ana", questions="talk", answering="type", voice="listen").start()
    assert read(room.game_of("Ana")).kind.quiz.is_talking
