"""Which typed answers are right, and which questions keep their options."""

from random import Random

import pytest

from game.core.questions import Question
from game.kinds.questions.answering import wire_fields
from game.kinds.questions.marking import is_right
from game.questions.options import Card, Quiz

ALIKE = [
    ("ice cream", ["  ICE   Cream. ", "icecream", "ice\u00a0cream\u200b"]),
    ("It's late.", ["it\u2019s late", "it\u02bcs late"]),
    ("árbol", ["ÁRBOL", "a\u0301rbol"]),
    ("Straße", ["straße"]),
    ("0.5", ["0,5", ".5", ",50", "1/2", "½", "2 / 4", "\u0660\u066b\u0665"]),
    ("1,000", ["1000", "1.000", "1 000", "1000.0"]),
    ("1234567.5", ["1,234,567.5", "1.234.567,50"]),
    ("2.5", ["2.500"]),
    ("56", ["056", "+56", "56.", "५६"]),
    ("\u22122", ["-2", "- 2,0"]),
    ("1 1/2", ["1½", "3/2", "1.5"]),
    ("2.5 cm", ["2,50cm"]),
    ("3:30", ["03:30", "3.30", "3h30"]),
    ("3:00", ["3", "03.00"]),
    ("1, 20", ["1,20"]),
]
DIFFERENT = [
    ("árbol", ["arbol", "árbo", "árboll", ""]),
    ("año", ["ano"]),
    ("Straße", ["strasse"]),
    ("1,000", ["1", "100"]),
    ("1", ["1,000", "1/0", "1.0.0", "."]),
    ("0.125", ["125"]),
    ("1 1/2", ["11/2"]),
    ("-2", ["2"]),
    ("5 cm", ["5", "5 m"]),
    ("3:05", ["3:5", "3.5", "13:05"]),
    ("1, 20", ["1, 2"]),
    ("seven", ["7"]),
]


def accepts(typed, *right, text="?", wrong=()):
    return is_right(typed, Card(0, text, (*right, *wrong), right))


@pytest.mark.parametrize(("right", "typed"), ALIKE)
def test_the_way_that_an_answer_is_written_makes_no_difference(right, typed):
    assert [one for one in typed if not accepts(one, "other", right)] == []


@pytest.mark.parametrize(("right", "typed"), DIFFERENT)
def test_a_letter_an_accent_or_a_value_does(right, typed):
    assert [one for one in typed if accepts(one, right)] == []


def test_an_equal_number_is_wrong_where_the_question_is_about_its_form():
    assert not accepts("2/4", "1/2", text="Simplify 2/4")
    assert not accepts("1/2", "0.5", text="Write ½ as a decimal")
    assert not accepts("4/8", "1/2", wrong=["4/8"])
    assert not accepts("3142", "3.142", text="Round 3.14159")
    assert accepts("1000", "1,000", text="1000 × 1")


@pytest.mark.parametrize(
    ("text", "right", "accepted", "refused"),
    [
        ("2.5 × 1000", "2,500", "2500", "2.5"),
        ("1.25 kg in grams", "1,250", "1250", "1.25"),
        ("2,5 km en metros", "2.500", "2500", "2,5"),
        ("Round 2.4996", "2.500", "2,5", "2500"),
        ("2375 ÷ 1000", "2.375", "2,375", "2375"),
        ("2.345 × 1000", "2345", "2 345", "2.345"),
        ("Write 0.5 as a fraction", "1/2", "½", "0,5"),
        ("Write 1/2 as a decimal", "0.5", ",50", "2/4"),
        ("Write 3/2 as a mixed number", "1 1/2", "1½", "1.5"),
        ("Simplify 4/8", "1/2", "1 / 2", "2/4"),
        ("1 - 1/2", "1/2", "0.5", "1"),
    ],
)
def test_the_question_says_how_a_number_is_meant(text, right, accepted, refused):
    assert [accepts(one, right, text=text) for one in (accepted, refused)] == [True, False]


def typed_fields(*questions):
    quiz = Quiz(questions)
    return wire_fields("type", quiz.card(0, Random(0)), quiz)


@pytest.mark.parametrize(
    ("text", "right", "wrong", "keeps"),
    [
        ("Which of these is a mammal?", "whale", "shark", True),
        ("Which is bigger?", "7", "5", True),
        ("Which animal is not a bird?", "bat", "owl", True),
        ("¿Cuál de estos es un mamífero?", "ballena", "tiburón", True),
        ("¿Cuál es mayor?", "7", "5", True),
        ("The sun is a star.", "True", "False", True),
        ("Is the sun a star?", "Yes", "No", True),
        ("सूरज एक तारा है।", "सही", "गलत", True),
        ("الشمس نجم.", "صح", "خطأ", True),
        ("Who swims?", "All of the above", "fish", True),
        ("dog", "🐶", "🐱", True),
        ("Which is the capital of France?", "Paris", "Rome", False),
        ("Which planet is the largest?", "Jupiter", "Mars", False),
        ("¿Cuál es la capital de Francia?", "París", "Roma", False),
        ("7 × 8", "56", "54", False),
    ],
)
def test_a_question_that_makes_no_sense_without_its_options_keeps_them(text, right, wrong, keeps):
    assert bool(typed_fields(Question(text, (right,), (wrong,)))["options"]) == keeps


def test_a_word_of_a_vocabulary_does_not_point_at_its_options():
    assert not typed_fields(Question("choose", ("elegir",)), Question("run", ("correr",)))[
        "options"
    ]


def test_the_keyboard_says_no_more_than_that_the_answer_is_a_number():
    seven, word = Question("3 + 4", ("7",)), Question("perro", ("dog",))
    assert typed_fields(seven, word) == {"options": (), "keyboard": "number"}
    assert typed_fields(word, seven)["keyboard"] == "text"
    assert typed_fields(seven, Question("3 - 4", ("-1",)))["keyboard"] == "text"
