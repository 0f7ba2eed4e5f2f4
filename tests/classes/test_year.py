"""A class over many days: lessons, a pupil's own set, homework, and what comes back."""

from datetime import timedelta
from io import BytesIO

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from openpyxl import load_workbook

from game.classes import workbook
from game.classes.models import CardHolder, Classroom, Table
from game.classes.services.counting import store_results
from game.core.questions import Question
from game.models import Game, Move
from game.play.services.deletion import delete_games
from game.questions.models import QuestionSet, questions_of
from game.questions.stock import STOCK_SETS
from tests.classes.room import WORDS, Room, a_set
from tests.support.people import Person
from tests.support.stored import finish, read, throw

pytestmark = pytest.mark.django_db

EASY = [Question(f"Easy {n}", (f"yes {n}",), (f"no {n}",)) for n in range(9)]
ONE = WORDS[:1]


def answer(code, word="yes"):
    """Whoever is on turn answers. Gives the question."""
    game = read(code)
    card = game.kind.card(game)
    throw(code, (1, 2), answer=[one.split()[0] for one in card.options].index(word))
    return card.text


def next_day(room, **choices):
    """The same devices come to another lesson. Nobody had pressed End."""
    room.row.tables.update(created_at=F("created_at") - timedelta(1))
    return room.does("start", **choices)


def store(room):
    Table.objects.update(ended_at=F("ended_at") - timedelta(1))
    assert store_results()


def report(room, lesson=""):
    return room.teacher.get(f"{room.path}report.json?lesson={lesson}").json()


def page(room, query=""):
    return room.teacher.get(f"{room.path}report/?{query}").context


def asked_by_name(code):
    game = read(code)
    return {
        (game.seat(move.throw.seat).name, move.decision["text"].split()[0]) for move in game.moves
    }


def at_home(room, name):
    """A browser that has opened this pupil's card."""
    home = Person()
    home.get("/")
    CardHolder.objects.create(pupil_id=room.id_of(name), browser=home.browser)
    return home


def homework_of(room, home):
    return home.get(f"{room.path}homework/").url.split("/")[-2]


def test_a_round_keeps_its_choices_for_later_ones_and_a_refused_one_changes_nothing():
    room = Room("Ana", "Ben", questions="times").does("start", questions=a_set(), size=1)
    for refused in ({"size": 9}, {"questions": "nonsense"}, {"board": "nonsense"}):
        assert room.post(room.teacher, "start", **refused).status_code == 400
    room.does("start", board="small").start()
    game = read(room.game_of("Ana"))
    assert (room.row.round, len(room.tables()), game.setup.board_choice) == (3, 2, "small")
    assert answer(game.code).startswith("Ask")
    assert read(room.does("start", questions="").game_of("Ana")).kind.name == "plain"
    (lesson,) = report(room)["lessons"]
    assert lesson["title"].startswith("Words · ")


def test_the_form_opens_on_the_set_that_she_came_with_or_else_on_the_classs():
    own, other = a_set(), a_set(EASY)
    room = Room(questions=own)
    for query, chosen in (("", own), (f"?questions={other}", other)):
        assert room.teacher.get(f"{room.path}round/{query}").context["chosen_set"] == chosen
    assert f"round/?questions={other}" in room.teacher.get(f"/classes/?questions={other}").text
    room.does("round", questions=other).add("Ana")
    assert answer(room.start().game_of("Ana")).startswith("Easy")


def test_lessons_are_counted_apart_and_the_same_once_their_results_are_stored():
    room = Room("Ana+Ben", questions=a_set()).start()
    for word in ("yes", "no", "no"):
        room.answer("Ana", word)
    next_day(room, questions=a_set(EASY)).answer("Ana")
    room.does("end")
    QuestionSet.objects.all().delete()
    before = report(room)
    first, second = before["lessons"]
    assert [(one["asked"], one["correct"]) for one in (first, second)] == [(3, 1), (1, 1)]
    assert (first["date"], first["homework"]) == (timezone.localdate().isoformat(), False)
    assert sum(one["asked"] for one in report(room, first["id"])["pupils"]) == 3
    assert page(room)["report"].lesson.pk == second["id"]
    store(room)
    with CaptureQueriesContext(connection) as queries:
        assert report(room) == before
    assert not any('"game_move"' in query["sql"] for query in queries)
    delete_games(games=Game.objects.filter(series__table__lesson=first["id"]))
    assert [one["asked"] for one in report(room)["lessons"]] == [0, 1]
    assert room.teacher.get(f"{room.path}report.json?lesson=999").status_code == 404


def test_a_lesson_has_the_teachers_date():
    room = Room("Ana")
    dates = set()
    for zone in ("Pacific/Kiritimati:840", "Pacific/Pago_Pago:-660"):  # They never share a date.
        room.teacher.cookies["class_zone"] = zone
        dates.add(report(next_day(room))["lessons"][-1]["date"])
    assert len(dates) == 2


def test_a_pupil_with_another_set_shares_a_table_from_their_next_game_until_it_is_ended():
    room, easy = Room("Ana", "Ben", questions=a_set(), board="small").start(), a_set(EASY)
    room.does("level", pupil=room.id_of("Ben"), questions=easy)
    QuestionSet.objects.all().delete()
    first = finish(room.game_of("Ana")).code
    second = finish(room["Ana"].does(first, "rematch")).code
    third = finish(room.start().game_of("Ana")).code
    room.does("level", pupil=room.id_of("Ben"), questions="")
    fourth = finish(room["Ana"].does(third, "rematch")).code
    assert asked_by_name(first) == asked_by_name(fourth) == {("Ana", "Ask"), ("Ben", "Ask")}
    assert asked_by_name(second) == asked_by_name(third) == {("Ana", "Ask"), ("Ben", "Easy")}
    assert sum(one["asked"] for one in report(room)["questions"]) == Move.objects.count()
    assert room.post(room.teacher, "level", pupil=0, questions="times").status_code == 400


def test_robot_is_asked_from_the_set_of_its_only_rival():
    room = Room("Ana", questions=a_set(), board="small")
    room.does("level", pupil=room.id_of("Ana"), questions=a_set(EASY)).start()
    assert asked_by_name(finish(room.game_of("Ana"))) == {("Ana", "Easy"), ("Robot", "Easy")}


@pytest.mark.parametrize("edit", ["order", "options"])
def test_a_miss_comes_back_on_a_later_day_even_after_an_edit(edit):
    many = [Question(f"Ask {n}", (f"yes {n}",), (f"no {n}",)) for n in range(500)]
    room = Room("Ana", questions=a_set(many)).start()
    missed = answer(room.game_of("Ana"), "no")
    next_day(room, questions=a_set(EASY))
    store(room)
    edited = {
        "order": many[::-1],
        "options": [one._replace(wrong=(*one.wrong, "never")) for one in many],
    }
    game = next_day(room, questions=a_set(edited[edit])).game_of("Ana")
    assert missed in [answer(game) for _ in range(8)][::2]


def test_the_report_says_who_needs_help_and_what_has_since_been_mended():
    room = Room("Ana", "Ben", size=1, questions=a_set(ONE)).start()
    answer(room.game_of("Ana"), "no")
    answer(room.game_of("Ben"))
    ((row, (miss,)),) = page(room)["to_help"]
    assert (row.pupil.name, miss.given, miss.is_mended) == ("Ana", ["no 0"], False)
    answer(next_day(room).game_of("Ana"))
    store(room)
    for scope in (report(room)["lessons"][0]["id"], "all"):
        assert page(room, f"lesson={scope}")["to_help"][0][1][0].is_mended
    own = page(room, f"pupil={room.id_of('Ana')}")
    assert (len(own["mended"]), own["still_missed"], len(own["history"])) == (1, [], 2)
    assert [point.tally.percent for point in own["points"]] == [50]


def test_open_homework_does_not_hide_that_its_miss_was_mended_in_a_lesson():
    room = Room("Ana", size=1, questions=a_set(ONE)).does("homework", goal=5)
    answer(homework_of(room, at_home(room, "Ana")), "no")
    answer(room.start().game_of("Ana"))
    assert "Easy" in answer(room.does("start", questions=a_set([*ONE, *EASY])).game_of("Ana"))
    room.does("end")
    store(room)
    homework = report(room)["lessons"][0]["id"]
    assert page(room, f"lesson={homework}")["to_help"][0][1][0].is_mended


def test_a_spoken_miss_counts_and_a_prompt_is_not_marked():
    room = Room("Ana", questions=a_set(ONE)).start()
    answer(room.game_of("Ana"), "no")
    Move.objects.update(decision=Move.objects.get().decision | {"given": None})
    throw(room.does("start", questions=a_set([Question("A film")])).game_of("Ana"), (1, 2))
    ((row, (miss,)),) = page(room)["to_help"]
    assert (row.asked, row.marked.asked, row.marked.percent, miss.given) == (2, 1, 0, [])
    assert "None" not in room.teacher.get(f"{room.path}missed/").text


def test_homework_runs_beside_a_lesson_until_it_is_done():
    room = Room("Ana", "Ben", questions="times")
    for _ in range(2):  # A double tap.
        room.does("homework", questions=a_set(), goal=2, due="2027-01-15")
    home = at_home(room, "Ana")
    game = homework_of(room, home)
    assert [seat.name for seat in read(game).seats] == ["Ana", "Robot"]
    answer(game)
    room.start().does("pause").does("end")
    assert homework_of(room, home) == homework_of(room, at_home(room, "Ana")) == game
    assert "1 of 2" in home.get(f"/g/{game}/").text
    for word in ("yes", "no", "yes", "yes"):  # Robot's right answers are not hers.
        assert homework_of(room, home) == game
        answer(game, word)
    assert "Your homework is done!" in home.get(f"{room.path}homework/", follow=True).text
    homework, _ = report(room)["lessons"]
    assert (homework["homework"], homework["asked"], homework["correct"]) == (True, 3, 2)
    assert [one["done"] for one in report(room, homework["id"])["pupils"]] == [True, False]
    assert "Done by 1 of 2" in room.teacher.get(f"{room.path}homework/").text
    room.does("homework/close", lesson=homework["id"])
    assert (read(game).hold, report(room)["lessons"][0]) == ("ended", homework)
    assert "no homework" in home.get(f"{room.path}homework/", follow=True).text


def test_bad_homework_is_refused_and_a_pupil_can_do_nothing_of_the_teachers():
    room = Room("Ana", questions="times")
    for fields in ({}, {"goal": 0}, {"goal": 5, "due": "soon"}, {"goal": 5, "questions": ""}):
        assert room.post(room.teacher, "homework", **fields).status_code == 400
    home = at_home(room, "Ana")
    for action in ("homework", "homework/close", "level", "round"):
        assert room.post(home, action, goal=5, pupil=room.id_of("Ana")).status_code == 403
    assert report(room)["lessons"] == []


def test_setting_a_sixth_homework_closes_the_oldest():
    room = Room(questions="times")
    for goal in range(1, 7):
        room.does("homework", goal=goal)
    assert [one.goal for one in room.row.lessons.open_homework()] == [2, 3, 4, 5, 6]


def test_new_rounds_in_a_loop_are_limited_but_a_lessons_start_is_not(settings):
    settings.SNAKES_GAMES_PER_MINUTE = 60
    room = Room("Ana")
    statuses = [room.post(room.teacher, "start").status_code for _ in range(11)]
    assert statuses == [302] * 10 + [429]
    room.does("end").does("open").add("Ben")
    assert room.start().row.round == 11


def test_the_workbook_has_dates_and_lessons_and_repeated_clicks_write_it_once():
    room = Room("Ana", questions=a_set()).start()
    answer(room.game_of("Ana"))
    workbook._write.cache_clear()
    files = {room.teacher.get(f"{room.path}report.xlsx").content for _ in range(3)}
    assert workbook._write.cache_info().misses == len(files) == 1
    answer(next_day(room).game_of("Ana"))
    book = load_workbook(BytesIO(room.teacher.get(f"{room.path}report.xlsx").content))
    (*_, day, title), _ = list(book["Answers"].values)[1:]
    assert (day.date(), title, book["Lessons"].max_row) == (timezone.localdate(), "Words", 3)


def test_a_right_answer_to_another_question_cancels_no_miss():
    verdicts = ("no",), ("yes",)
    whales = [Question("Whales are fish", *verdicts), *WORDS]
    room = Room("Ana", questions=a_set(whales[:1])).start()
    answer(room.game_of("Ana"), "yes")
    next_day(room, questions=a_set([Question("Seven is even", *verdicts)]))
    answer(room.game_of("Ana"), "no")
    game = read(next_day(room, questions=a_set(whales)).game_of("Ana"))
    assert game.seats[0].earlier_progress["missed"] == [0]


def test_a_pupils_own_set_is_asked_as_it_now_stands():
    room = Room("Ana", questions=a_set())
    own = room.teacher.post("/questions/", {"text": "2 + 2;5;3"}).url
    room.does("level", pupil=room.id_of("Ana"), questions=own)
    room.teacher.post(f"{own}edit/", {"text": "2 + 2;4;3"})
    game = read(room.start().game_of("Ana"))
    assert game.kind.card(game).right == ("4",)


def test_a_pupils_own_spelling_list_is_dictated_too():
    room = Room("Ana", questions=a_set([Question("necessary")]), answering="type", voice="listen")
    room.does("level", pupil=room.id_of("Ana"), questions=a_set([Question("dog")]))
    game = read(room.start().game_of("Ana"))
    assert game.kind.card(game).right == ("dog",)


def test_a_dictated_word_is_never_shown_among_options():
    words = [Question("below"), Question("above")]
    room = Room("Ana", questions=a_set(words), answering="type", voice="listen").start()
    throw(room.game_of("Ana"), (1, 2), typed="x")
    room.teacher.post(f"{room.path}practise/")
    (question,) = questions_of(QuestionSet.objects.latest("pk").deck_id)
    assert question in words
    assert room.teacher.get(f"{room.path}missed/").context["slides"][0][1] == []
    game = read(room.does("start", answering="choose").game_of("Ana"))
    assert game.kind.card(game).options == ()


def test_missed_words_and_missed_questions_each_get_a_set():
    room = Room("Ana", questions=a_set([Question("below")]), answering="type", voice="listen")
    throw(room.start().game_of("Ana"), (1, 2), typed="x")
    answer(next_day(room, questions=a_set(ONE), answering="choose").game_of("Ana"), "no")
    for _ in range(2):
        shown = room.teacher.post(f"{room.path}practise/?lesson=all", follow=True)
    made = QuestionSet.objects.filter(title__startswith="Most missed").order_by("title")
    assert [(one.title, list(questions_of(one.deck_id)), one.skipped) for one in made] == [
        ("Most missed", ONE, []),
        ("Most missed words", [Question("below")], []),
    ]
    assert "a set of their own: “Most missed words”" in shown.text


def test_opening_homework_does_not_revive_a_forgotten_lesson():
    room = Room("Ana", questions=a_set()).start().does("homework", goal=5)
    Classroom.objects.update(changed_at=timezone.now() - timedelta(hours=6))
    homework_of(room, at_home(room, "Ana"))
    assert not room.row.seems_in_lesson


def test_a_lessons_workbook_knows_of_a_miss_that_was_mended_later():
    room = Room("Ana", questions=a_set(ONE)).start()
    answer(room.game_of("Ana"), "no")
    next_day(room)
    first = room.row.lessons.first()

    def mended():
        heads, ana = load_workbook(BytesIO(workbook.as_workbook(room.row, first))).active.values
        return ana[heads.index("Mended")]

    assert mended() == 0
    answer(room.game_of("Ana"))
    assert mended() == 1


def test_a_miss_that_can_borrow_no_wrong_answer_makes_no_set():
    alike = [Question("Half", ("1/2",)), Question("2 ÷ 4", ("0.5",))]
    room = Room("Ana", questions=a_set(alike), answering="type").start()
    throw(room.game_of("Ana"), (1, 2), typed="x")
    (warning,) = room.warnings("practise")
    assert "no wrong answer" in warning


def test_a_class_can_keep_the_name_of_any_ready_set():
    assert max(map(len, STOCK_SETS)) <= Classroom._meta.get_field("set_key").max_length
