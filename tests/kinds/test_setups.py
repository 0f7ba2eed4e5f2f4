"""A setup stays whole from the form to the row, and in every copy of a game."""

from dataclasses import replace

import pytest

from game.models import DrawnBoard
from game.play.forms.games import ChoicesForm
from game.play.kinds import KINDS
from game.play.setups import Setup
from game.questions.models import QuestionSet
from tests.classes.room import Room, a_set
from tests.support.people import Person
from tests.support.stored import finish, read

pytestmark = pytest.mark.django_db

CHOICES = [
    {"seats": 3, "board": "small", "dice": 1, "finish": "reach", "counting": "add"},
    {"board": "drawn", "counting": "on"},
    {"board": "small", "questions": "own"},
    {"board": "small", "questions": "times", "counting": "on"},
    {"board": "small", "questions": "own", "answering": "type", "voice": "listen"},
    {"board": "small", "hand": 3, "robots": "sharp", "finish": "reach"},
    {"board": "surprise", "finish": "reach"},
]


@pytest.fixture(params=CHOICES, ids=str)
def choices(request):
    made = {"own": a_set(), "drawn": DrawnBoard.objects.create(side=5, jumps=[[3, 12]]).code}
    return {name: made.get(value, value) for name, value in request.param.items()}


def comparable(setup):
    """Every game on a surprise board gets a new one."""
    if setup.board_choice != "surprise":
        return setup
    return replace(setup, rules=replace(setup.rules, board=Setup().rules.board))


def test_the_examples_cover_every_kind():
    assert {ChoicesForm(one).kind.name for one in CHOICES} == set(KINDS)


def test_a_rematch_and_a_game_like_it_lose_nothing_even_if_its_origins_are_gone(choices):
    form, ana = ChoicesForm(choices), Person()
    assert form.is_valid()
    first = finish(ana.create(mode="local", **choices))
    QuestionSet.objects.all().delete()
    DrawnBoard.objects.all().delete()
    shown = Person().get("/new/", {"like": first.code}).context["form"].initial
    copies = [
        ana.does(first.code, "rematch"),
        Person().create(like=first.code),
        Person().create(like=first.code, **shown),
    ]
    assert {comparable(read(game).setup) for game in [first, *copies]} == {form.setup}


def test_a_class_deals_its_tables_what_was_chosen(choices):
    form, room = ChoicesForm(choices), Room("Ana", "Ben", **choices).start()
    assert form.is_valid()
    assert comparable(read(room.game_of("Ana")).setup) == form.setup.for_seats(2)


def test_a_pupil_cannot_copy_the_questions_of_a_class():
    room = Room("Ana", "Ben", questions=a_set()).start()
    assert read(room["Ana"].create(like=room.game_of("Ana"))).setup == Setup()


@pytest.mark.parametrize("gone", ["board", "questions"])
def test_a_choice_that_is_gone_is_refused_on_the_page_of_choices(gone):
    answer = Person().post("/games/", {"mode": "local", gone: "CDFH34JK79MN"})
    assert (answer.status_code, answer.templates[0].name) == (400, "play/choices.html")
    assert "data-open" not in answer.text.replace("data-opens", "")
