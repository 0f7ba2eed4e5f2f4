from io import BytesIO

import pytest
from openpyxl import load_workbook

from game.core.questions import Question
from game.play.services import rolls
from game.questions.models import QuestionSet, questions_of
from tests.classes.room import Room, a_set
from tests.support.stored import finish, read, throw

pytestmark = pytest.mark.django_db

ONE = [Question("=7*8", ("yes 56",), ("no 54", "never 63"))]


def tallies(room):
    return {row["name"]: (row["asked"], row["correct"]) for row in room.report()["pupils"]}


def report_of(room):
    return room.teacher.get(f"{room.path}report/").context["report"]


def workbook_of(room, language="en"):
    response = room.teacher.get(f"{room.path}report.xlsx", headers={"Accept-Language": language})
    return load_workbook(BytesIO(response.content))


def test_each_pupil_has_their_own_answers_through_a_rematch_and_a_new_round():
    room = Room("Ana+Ben", questions=a_set(), board="small").start()
    expected = {"Ana": (0, 0), "Ben": (0, 0)}

    def answer(dice=(1, 2)):
        record = read(room.game_of("Ana"))
        is_ana = record.seat(record.turn).name == "Ana"
        name, _ = room.answer("Ana", "yes" if is_ana else "no", dice)
        expected[name] = expected[name][0] + 1, expected[name][1] + is_ana

    while read(first := room.game_of("Ana")).turn:
        answer((5, 6))
    room["Ana"].does(first, "rematch")  # The seats rotate.
    answer()
    room.start()
    answer()
    assert tallies(room) == expected


def test_robots_answers_count_for_nobody():
    room = Room("Ana", questions=a_set()).start()
    room.answer("Ana", "no")
    room.answer("Ana")  # This is Robot's own turn.
    game = read(room.game_of("Ana"))
    for_ana = rolls.make_move(game=game, seats=[1], after=2, choice={"answer": 0}, by_stand_in=True)
    assert rolls.store_moves([for_ana]) == [True]
    assert tallies(room) == {"Ana": (1, 0)}
    assert [(row["asked"], row["correct"]) for row in room.report()["questions"]] == [(1, 0)]
    assert [row.throws for row in report_of(room).pupils] == [1]


def test_a_question_has_its_commonest_wrong_answer():
    room = Room("Ana+Ben", questions=a_set(ONE)).start()
    for word in ("no", "never", "yes", "never"):
        room.answer("Ana", word)
    (row,) = report_of(room).questions
    assert (row.percent, row.commonest_wrong) == (25, ("never 63", 2))


def test_the_most_missed_come_first_go_on_the_projector_without_names_and_make_one_set():
    room = Room("Zebedee+Ben", questions=a_set()).start()
    assert room.warnings("practise") == ["Nobody has missed a question yet."]
    room.answer("Ben")
    missed_by, missed = room.answer("Ben", "no")
    assert room.report()["questions"][0]["text"] == missed
    misses = {
        row.pupil.name: [one.question.text for one in row.missed] for row in report_of(room).pupils
    }
    assert misses[missed_by] == [missed]

    slides = room.teacher.get(f"{room.path}missed/")
    assert [result.question.text for result, _ in slides.context["slides"]] == [missed]
    assert "Zebedee" not in slides.text
    (address,) = {room.post(room.teacher, "practise").url for _ in range(2)}
    made = QuestionSet.objects.get(code=address.split("/")[-2])
    assert [question.text for question in questions_of(made.deck_id)] == [missed]


def test_a_missed_question_that_borrowed_its_wrong_answers_can_be_played_alone():
    pairs = [Question(f"Ask {n}", (f"word {n}",), ()) for n in range(10)]
    room = Room("Ana+Ben", questions=a_set(pairs)).start()
    question = room["Ana"].record(game := room.game_of("Ana"))["question"]
    wrong = next(one for one in question["options"] if one[-1] != question["text"][-1])
    throw(game, (1, 2), answer=question["options"].index(wrong))
    again = Room("Ana", questions=room.post(room.teacher, "practise").url.split("/")[-2]).start()
    options = again["Ana"].record(again.game_of("Ana"))["question"]["options"]
    assert (len(options), wrong in options) == (4, True)


@pytest.mark.parametrize("name", ["=1+1", "007", "1/2", "@Ana", "TRUE"])
def test_the_workbook_keeps_names_and_questions_as_text(name):
    room = Room(size=1, questions=a_set(ONE), title='"4/B" Ñ')
    room.post(device := room.add("Ana"), "leave")
    room.post(device, "join", name=name)
    room.start().answer("Ana", "no")
    pupils, questions, answers, _ = workbook_of(room)
    cells = [pupils["A2"], answers["A2"], questions["A2"], answers["C2"]]
    assert [cell.value for cell in cells] == [name, name, "=7*8", "=7*8"]
    assert {cell.data_type for cell in cells} == {"s"}
    assert [cell.value for cell in answers[2][3:6]] == ["no 54", "yes 56", "No"]
    assert [cell.value for cell in pupils[2][1:4]] == [1, 0, 0]


def test_the_workbook_is_in_the_teachers_language():
    workbook = workbook_of(Room("Ana", questions="times"), "es")
    assert workbook.sheetnames == ["Alumnos", "Preguntas", "Respuestas", "Sesiones"]
    assert workbook["Alumnos"]["A1"].value == "Alumno"


@pytest.mark.parametrize("prompts", [[], [Question("A film you liked", (), ())]])
def test_a_class_with_no_right_answers_reports_its_games(prompts):
    room = Room("Ana", "Ben", questions=a_set(prompts) if prompts else "").start()
    game = finish(room.game_of("Ana"))
    rows = report_of(room).pupils
    assert [row.games for row in rows] == [1, 1]
    assert sum(row.throws for row in rows) == game.last
    assert [cell.value for cell in workbook_of(room)["Pupils"][1][-2:]] == [
        "Games finished",
        "Games won",
    ]
    assert "Nobody has missed" in room.teacher.get(f"{room.path}missed/").text


@pytest.mark.parametrize("page", ["", "report/"])
def test_a_larger_class_takes_no_more_queries(page, django_assert_max_num_queries):
    room = Room(*(f"A{n}+B{n}" for n in range(20)), questions="times").start()
    with django_assert_max_num_queries(16):
        assert room.teacher.get(room.path + page).status_code == 200


def test_five_of_eight_is_63_percent():
    room = Room("Ana+Ben", questions=a_set()).start()
    for answer in ["yes"] * 5 + ["no"] * 3:
        room.answer("Ana", answer)
    assert report_of(room).total.percent == 63


def test_pupils_who_type_their_list_numbers_are_listed_in_that_order():
    room = Room("10 Luis", "2 Ana", "1 Zoe")
    assert [row.pupil.name for row in report_of(room).pupils] == ["1 Zoe", "2 Ana", "10 Luis"]
