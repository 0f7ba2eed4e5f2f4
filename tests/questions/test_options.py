"""Which options a card shows."""

import random

import pytest

from game.core.questions import Question
from game.questions.options import Quiz, without_a_choice

OTHERS = [("perro", "dog"), ("gato", "cat"), ("sol", "sun")]


def cards(questions, index=0):
    quiz = Quiz(questions)
    return [quiz.card(index, random.Random(seed)) for seed in range(400)]


def offered(rows, index=0):
    """Every option that the row is ever shown with."""
    dealt = cards([Question(text, (answer,)) for text, answer in rows], index)
    assert all(len(set(card.options)) == len(card.options) for card in dealt)
    return {option for card in dealt for option in card.options}


def test_the_right_answer_is_as_often_in_one_place_as_in_another():
    places = [card.options.index("56") for card in cards([Question("7 × 8", ("56",), (*"123",))])]
    assert all(70 < places.count(place) < 130 for place in range(4))


def test_a_row_whose_answers_are_all_right_shows_one_of_them_beside_borrowed_ones():
    dealt = cards([Question("A fruit", ("apple", "pear")), Question("A tool", ("saw",))])
    assert {frozenset(card.options) for card in dealt} == {
        frozenset(["apple", "saw"]),
        frozenset(["pear", "saw"]),
    }


def test_a_prompt_has_no_options():
    assert {card.options for card in cards([Question("A film you liked")])} == {()}


@pytest.mark.parametrize(
    "rows",
    [
        [("banco", "bank"), ("Banco", "bench")],
        [("banco", "Bank"), ("orilla", "bank.")],
        [("lindo", "pretty, cute"), ("bonito", "pretty")],
        [("lindo", "pretty; cute"), ("bello", "beautiful / pretty")],
        [("grande", "big/large"), ("amplio", "wide or large")],
        [("correr", "to run"), ("carrera", "run (sport)")],
        [("pretty", "bonito/a"), ("nice", "bonito")],
        [("lindo, bonito", "pretty"), ("lindo", "cute")],
        [("no lo es", "it isn't"), ("no está", "It isn\u2019t")],
    ],
    ids=str,
)
def test_an_answer_that_could_be_right_is_never_borrowed(rows):
    for index, (_, answer) in enumerate(rows):
        assert offered(rows + OTHERS, index) == {answer, "dog", "cat", "sun"}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        *[("0,5", half) for half in ("1/2", "0.50", ".5", "½", "50 %", "2/4", "x = 0,5")],
        ("1 1/2", "1½"),
        ("1.500", "1500"),
        ("1,500", "3/2"),
        ("1 000 000", "1,000,000"),
        ("\N{MINUS SIGN}3", "-3"),
        ("12", "12 cm"),
    ],
)
def test_an_equal_number_is_never_borrowed(one, other):
    rows = [("One sum", one), ("Another", other), ("2 × 2", "4"), ("1 ÷ 0", "1/0"), ("1 + 2", "3")]
    assert offered(rows) == {one, "4", "1/0", "3"}
    assert offered(rows, 1) == {other, "4", "1/0", "3"}


@pytest.mark.parametrize(
    "answers",
    [
        ["sí", "si"],
        ["bonito/a", "feo/a"],
        ["he/she eats", "he/she runs"],
        ["(3, 4)", "(4, 3)"],
        ["2³", "23"],
        ["Lyon, France", "Nice, France", "Metz, France", "Pau, France"],
    ],
    ids=str,
)
def test_answers_that_only_look_alike_are_borrowed(answers):
    assert offered(zip(["yes", "if", "x", "y"], answers, strict=False)) == set(answers)


def test_borrowed_answers_are_of_the_same_sort():
    rows = [("perro", "dog"), ("6 + 7", "13"), ("3 _ 4", "<"), ("El Sol brilla", "Verdadero")]
    rows += [("gato", "cat"), ("2 × 2", "4"), ("4 _ 3", ">"), ("La Luna es un planeta", "Falso")]
    expected = [{"dog", "cat"}, {"13", "4"}, {"<", ">"}, {"Verdadero", "Falso"}]
    assert [offered(rows, index) for index in range(8)] == expected * 2


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([("Fish swim", "TRUE")], {"TRUE", "FALSE"}),
        ([("El Sol es frío", "falso"), ("2 > 1", "Cierto")], {"falso", "Cierto"}),
        ([("¿Vuela un pez?", "No")], {"No", "Sí"}),
        ([("El Sol es frío", "F"), ("El mar es salado", "V")], {"F", "V"}),
        ([("verdadero", "true")], {"true", "dog", "cat", "sun"}),
        ([("of course", "sí")], {"sí", "dog", "cat", "sun"}),
        ([("Legs of a fly", "6")], {*"3456789"}),
    ],
)
def test_a_row_that_is_alone_of_its_sort_still_gets_sensible_options(rows, expected):
    assert offered(rows + OTHERS) == expected


def test_a_question_with_nothing_fair_to_borrow_is_pointed_out():
    quiz = Quiz([Question("bonito", ("pretty",)), Question("lindo", ("pretty, cute",))])
    assert quiz.card(1, random.Random(0)).options == ("pretty, cute",)
    assert without_a_choice(quiz.questions) == [1, 2]


def test_a_card_is_full_even_if_most_answers_could_be_right():
    rows = [(f"word {n}", f"pretty, nice{n}") for n in range(30)] + OTHERS
    dealt = cards([Question(text, (answer,)) for text, answer in rows])
    assert {len(card.options) for card in dealt} == {4}


def test_an_option_that_refers_to_others_is_not_lent():
    mammals = Question("Mammals?", ("All of the above",), ("cows", "bats"))
    dealt = cards([Question("perro", ("dog",)), Question("gato", ("cat",)), mammals])
    assert {option for card in dealt for option in card.options} == {"dog", "cat"}


@pytest.mark.parametrize(
    "reference",
    [
        *["All of the above", "None of these.", "Both", "all answers are correct", "Both A and B"],
        *["Todas las anteriores", "Ninguna de las respuestas anteriores", "Ambas son correctas"],
        *["a) y b) son correctas", "A & B", "Las opciones A y B", "Ni A ni B", "Solo la B"],
    ],
)
def test_options_that_refer_to_others_keep_their_order_and_show_letters(reference):
    order = ("cow", "bat", reference, "cod")
    dealt = cards([Question("Which?", ("bat",), ("cow", reference, "cod"), order)])
    assert {(card.options, card.is_lettered) for card in dealt} == {(order, True)}


@pytest.mark.parametrize(
    "options",
    [
        ("A", "B", "A and B", "O"),
        ("A and C", "B and D", "A and D", "B and C"),
        ("a + b", "a - b", "ab", "2a"),
        ("None", "Two", "Four", "Six"),
        ("All mammals", "Both parents", "Vitamins A and B", "a bee"),
    ],
    ids=str,
)
def test_other_options_are_shuffled(options):
    dealt = cards([Question("Which?", options[:1], options[1:], options)])
    assert len({card.options for card in dealt}) == 24
    assert not any(card.is_lettered for card in dealt)


@pytest.mark.parametrize(
    ("right", "wrong", "expected"),
    [
        ("Todas las anteriores", "x|y|z", ["x|y|z|Todas las anteriores"]),
        ("Both A and B", "x|y|None of these", ["x|y|Both A and B|None of these"]),
        ("None of these", "x|y|All of these", ["x|y|All of these|None of these"]),
        ("B and D", "x|y|z", ["x|y|B and D|z"]),
        ("x", "y|Both A and B", ["x|y|Both A and B", "y|x|Both A and B"]),
        ("x", "y|z|Ni A ni B", ["x|y|z|Ni A ni B", "y|x|z|Ni A ni B"]),
    ],
)
def test_an_order_that_was_not_stored_is_inferred(right, wrong, expected):
    quiz = Quiz([Question(f"Ask {n}", (right,), tuple(wrong.split("|"))) for n in range(40)])
    orders = {"|".join(quiz.card(n, random.Random(n)).options) for n in range(40)}
    assert orders == set(expected)


@pytest.mark.parametrize("right", ["All of the above", "Both A and B"])
def test_a_right_answer_that_was_merely_written_first_does_not_stay_there(right):
    (card, *_) = cards([Question("Which?", (right,), ("x", "y"), (right, "x", "y"))])
    assert card.options == ("x", "y", right)
