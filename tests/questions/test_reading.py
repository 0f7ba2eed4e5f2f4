"""Layouts, separators and keys. Workbooks have tests of their own."""

import random
from contextlib import suppress

import pytest

from game.core.questions import Question
from game.questions.reading import read, reasons, reread
from game.questions.reading.results import Assumption, Reason, Refusal, Role, UnreadableError
from tests.questions.samples import BLOOKET_HEADER, FORMS, LAYOUTS, PAIRS_READ, delimited

KEYED = "Pregunta;A;B;C;Correcta\n"


def questions_in(source):
    (reading,) = read(source)
    assert reading.skipped == ()
    return tuple(question._replace(order=()) for question in reading.questions)


def brief(questions):
    return [(text, *right, *wrong) for text, right, wrong, *_ in questions]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_reads_the_same_in_every_form(layout, form):
    rows, expected = LAYOUTS[layout]
    assert questions_in(FORMS[form](rows)) == expected


@pytest.mark.parametrize(
    "source",
    [
        "\ufeff niño \t boy\u00a0\n\n\nla  araña\tthe spider\t\t\n",
        "\tnin\u0303o\t\tboy\n\tla araña\t\tthe spider",
        "niño; boy\nla araña; the spider",
        "niño\0\tboy\nla araña\tthe spider".encode(),
        "1. niño - boy\n2. la araña – the spider",
        "•\tniño = boy\n•\tla araña→the spider",
        "Term,Definition\nniño,boy\nTerm,Definition\nla araña,the spider",
        "```\n|Question|Answer|\n| --- | :--- |\n| niño | boy |\n| la araña | the spider |\n```",
        "niño\tboy\nla araña\tthe spider\n3\n4\n5",
    ],
)
def test_untidy_text_reads_as_tidy_text_does(source):
    assert questions_in(source) == PAIRS_READ


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("1,5 + 1;2,5\n2,5 + 1;3,5", [("1,5 + 1", "2,5"), ("2,5 + 1", "3,5")]),
        ("1,5 + 1 = 2,5\n2,5 + 1 = 3,5", [("1,5 + 1", "2,5"), ("2,5 + 1", "3,5")]),
        ("9 - 4,5\n8 - 2,6", [("9 - 4", "5"), ("8 - 2", "6")]),
        ("9 - 4\n8 - 2", [("9 - 4",), ("8 - 2",)]),
        ("9 + 4 = ?\nWhat is 8 - 2?", [("9 + 4 = ?",), ("What is 8 - 2?",)]),
        ("What is 9 - 4? 5\nIf x = 2, 2x? 4", [("What is 9 - 4?", "5"), ("If x = 2, 2x?", "4")]),
        ("Who? Why?\nA well-known place", [("Who? Why?",), ("A well-known place",)]),
        ("a - b\nc = d\n7 × 8; 56; 54", [("a", "b"), ("c", "d"), ("7 × 8", "56", "54")]),
        ("a - b; c\nd - e", [("a", "b; c"), ("d", "e")]),
        ("1\tuno\n2\tdos", [("1", "uno"), ("2", "dos")]),
        ("Pregunta\nTu casa\nTu perro", [("Tu casa",), ("Tu perro",)]),
        ('"Dog" in Spanish\tperro\n"Cat\tgato', [('"Dog" in Spanish', "perro"), ('"Cat', "gato")]),
        (
            "Question 1\tAnswer 1\nQuestion 2\tAnswer 2",
            [("Question 1", "Answer 1"), ("Question 2", "Answer 2")],
        ),
        ("Sky is blue\tRight\tWrong", [("Sky is blue", "Right", "Wrong")]),
        ("Country;A;B;Correct\nPeru;Quito;Lima;B", [("Peru", "Lima", "Quito")]),
        ("Correcta;C;B;A;Pregunta\nA;x;y;z;Last", [("Last", "z", "y", "x")]),
        ("Correct answer(s);Question;1;2\n2;a;x;y\n;b;v;w;typing", [("a", *"yx"), ("b", *"vw")]),
        ("Question;Answer\nPeru;Lima;Quito", [("Peru", "Lima", "Quito")]),
        ("Pregunta;Correcta;Opción 2;Opción 3\nPerú;Lima;x;y", [("Perú", "Lima", "x", "y")]),
        ("Peru;w;Lima;y;z;B\nChad;w;x;y;z;A", [("Peru", "Lima", *"wyz"), ("Chad", *"wxyz")]),
        ("Yes\tsí\tsi\tsí\tsi", [("Yes", "sí", "si")]),
        (KEYED + "Yes;si;sí;;sí", [("Yes", "sí", "si")]),
        (KEYED + "Odd;1;2;3;A y c)", [("Odd", "1", "3", "2")]),
        (KEYED + "Second;x;y;z;2.0", [("Second", "y", "x", "z")]),
        (
            KEYED + "1 + 1;2;3;4;2\n5 + 5;9;10;11;10",
            [("1 + 1", *"234"), ("5 + 5", "10", "9", "11")],
        ),
        (KEYED + "1 + 2;2;3;4;2\n5 + 5;9;10;8;2", [("1 + 2", *"324"), ("5 + 5", "10", "9", "8")]),
        ("שלום\thello\n猫\t👩‍🎨", [("שלום", "hello"), ("猫", "👩‍🎨")]),
    ],
)
def test_text_that_could_mislead(source, expected):
    assert brief(questions_in(source)) == expected


@pytest.mark.parametrize(
    ("source", "assumptions"),
    [
        ("perro, dog\ngato, cat", [Assumption.COLUMNS, Assumption.PROMPTS]),
        ("perro: dog\ngato: cat", [Assumption.PAIRS, Assumption.PROMPTS]),
        ("5 / 2 = 2,5\n3 / 2 = 1,6", [Assumption.RIGHT_ANSWER_FIRST, Assumption.PAIRS]),
        ("Peru;x;y;z;B\nChad;x;y;z;A", [Assumption.KEY_COLUMN, Assumption.RIGHT_ANSWER_FIRST]),
        ("Question;Correct;A;B\n1 + 1;2;3;4", [Assumption.KEY_IS_POSITION, Assumption.KEY_IS_TEXT]),
        (KEYED + "1 + 1;2;3;4;2", [Assumption.KEY_IS_POSITION, Assumption.KEY_IS_TEXT]),
    ],
)
def test_an_ambiguous_list_gives_each_reading(source, assumptions):
    assert [reading.assumptions[0] for reading in read(source)] == assumptions


@pytest.mark.parametrize(
    ("source", "row", "reason"),
    [
        ("a\tb\tc\n\n\tb\tc", 3, Reason.NO_QUESTION),
        ("A title\na\tb\tc\nd\te\tf", 1, Reason.NO_ANSWER),
        ("Pets - Animals\na; b; c", 1, Reason.NO_ANSWER),
        ("1\tuno\tx\n2", 2, Reason.NO_ANSWER),
        ('"two\nlines"\tb\tc\nd\t\tf', 2, Reason.NO_RIGHT_ANSWER),
        (KEYED + "a;b;c;d;A\ne;f;g;h;", 3, Reason.NO_RIGHT_ANSWER),
        ("a\tSÍ\tno\nb\tsí", 2, Reason.NOTHING_TO_BORROW),
        (f"{'q' * 300}\tb\tc\n{'q' * 301}\tb\tc", 2, Reason.LONG_QUESTION),
        (f"a\tb\t{'ñ' * 120}\nd\te\t{'ñ' * 121}", 2, Reason.LONG_ANSWER),
        ("a\tp\tq\nb\tv\tw\tx\ty\tz", 2, Reason.TOO_MANY_ANSWERS),
        (KEYED + "a;x;y;z;A\ne;x;y;;C", 3, Reason.BAD_KEY),
        (
            delimited([BLOOKET_HEADER, [1, "a", 5, 6, 7, 8, 9, 1], [2, "b", 5, 6, 7, 8, 9, 7]]),
            3,
            Reason.BAD_KEY,
        ),
        (KEYED + "a;x;y;z;1\nb;7;8;9;9\nc;2;3;4;2", 4, Reason.AMBIGUOUS_KEY),
        ("a - b\nc - d\nhot - dog - perrito", 3, Reason.AMBIGUOUS_SPLIT),
        ("a,b\nc,d\nLima, Peru,capital", 3, Reason.AMBIGUOUS_SPLIT),
        ("By;Ana\n" + KEYED + "a;x;y;z;A", 1, Reason.ABOVE_HEADER),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_row_that_cannot_be_used_is_listed_and_the_rest_are_kept(source, row, reason):
    (reading,) = read(source)
    assert [(one.row, one.reason) for one in reading.skipped] == [(row, reason)]
    assert reading.questions


def test_a_row_cannot_borrow_from_one_that_was_itself_skipped():
    (reading,) = read("Question;Right answer 1;Right answer 2\na;x\nb;x;y")
    assert (reading.questions, len(reading.skipped)) == ((), 2)


def test_title_rows_and_unused_columns_are_named():
    (reading,) = read("Unit 3\nQuestion;Notes;Answer;Wrong answer\na;hard;b;c")
    assert reading.questions == (Question("a", ("b",), ("c",)),)
    assert reading.left_out == ("Unit 3", "Notes")


def test_every_row_is_given_whole_with_what_was_understood():
    (reading,) = read(f"{KEYED}Peru;Quito;Lima;;B\n{'q' * 200};x;y;z;")
    assert reading.header == ("Pregunta", "A", "B", "C", "Correcta")
    assert reading.roles == ("question", "option", "option", "option", "key")
    usable, waiting = reading.rows
    assert usable.question == Question("Peru", ("Lima",), ("Quito",), ("Quito", "Lima"))
    assert waiting == (
        3,
        ("q" * 200, *"xyz", ""),
        Question("q" * 200, (), (*"xyz",), (*"xyz",)),
        Reason.NO_RIGHT_ANSWER,
    )


def test_a_table_is_read_again_as_the_teacher_chooses():
    table = read("uno - one\nniño - boy\nla araña - the spider")[0].table
    (reading,) = reread(table, [Role.ANSWER, Role.QUESTION], has_header=True)
    assert brief(reading.questions) == [("boy", "niño"), ("the spider", "la araña")]


@pytest.mark.parametrize("source", ["Correcta;C;B;A;Pregunta\nA;x;y;z;Last", "1. a?\na) x\nb) y*"])
def test_a_table_read_again_with_its_own_roles_stays_the_same(source):
    (reading,) = read(source)
    assert reread(reading.table, reading.roles, reading.has_header)[0].rows == reading.rows


def test_edited_rows_each_get_their_reason():
    rows = [Question("a", ("b",), ("c",)), Question("d", (), ("e",)), Question("", ("f",))]
    assert reasons(rows) == [None, Reason.NO_RIGHT_ANSWER, Reason.NO_QUESTION]


def test_a_set_may_have_two_thousand_questions_and_more_semicolons():
    text = "".join(f"¿{n} + 1?;{n + 1};{n}{';' * 40}\n" for n in range(2000))
    assert len(questions_in(text.encode("cp1252"))) == 2000


@pytest.mark.parametrize(
    ("source", "refusal"),
    [
        ("".join(f"q{n}\t{n}\n" for n in range(2001)), Refusal.TOO_MANY_QUESTIONS),
        ("q\n" * 100_000, Refusal.TOO_MANY_QUESTIONS),
        ("a" + ";" * 1_000_000, Refusal.TOO_MANY_CELLS),
        ("a;" * 101, Refusal.TOO_MANY_CELLS),
        (b"%PDF-1.7\nsome text", Refusal.UNKNOWN_FORMAT),
        (b"\x89PNG\r\n" + bytes(range(128)), Refusal.UNKNOWN_FORMAT),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_what_cannot_be_read_at_all_is_refused(source, refusal):
    with pytest.raises(UnreadableError) as raised:
        read(source)
    assert raised.value.refusal == refusal


PIECES = [
    *["\t", ";", ",", "\n", "\n", "\n", '"', " ", " - ", "=", "? ", "1", "2", "1. ", "A", "b"],
    *["sí", "SI", "\0", "\u202e", "\u0301", "typing", "Question", "Correct answer", KEYED],
    *[
        "\na) ",
        "\nb) ",
        " b) ",
        "\nAnswer: ",
        "\nAnswers\n",
        "*",
        "**",
        "|",
        "0",
        "²",
        "{=",
        "~",
        "}",
    ],
    *["#html:true\n", "<b>", "Español", "Word", "Options", "\n• ", "Unit 1", ":", "#", "---"],
]


def test_whatever_is_read_can_be_played():
    chance, found = random.Random(1), 0
    for _ in range(3000):
        source = "".join(chance.choices(PIECES, k=chance.randint(1, 25)))
        with suppress(UnreadableError):
            for reading in read(source):
                pool = {answer.casefold() for one in reading.questions for answer in one.right}
                for text, right, wrong, *_ in reading.questions:
                    found += 1
                    assert text, source
                    assert len({*right, *wrong} - {""}) == len(right + wrong), source
                    if pool or wrong:
                        assert right, source
                        assert wrong or pool - set(map(str.casefold, right)), source
    assert found > 1000
