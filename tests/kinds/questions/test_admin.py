"""Games with questions in the admin panel."""

import pytest

from game.core.questions import Question
from game.kinds.questions.kind import Questions
from game.questions.choices import find
from game.questions.models import questions_of
from game.questions.services import create_set
from tests.support.panel import LIST, exported, page_of, rows, words
from tests.support.stored import new_game, read, throw

pytestmark = pytest.mark.django_db

HALF = Question("=<b>Half</b> of 1?", ("1/2", "0.5"), ("@two",))


def game_with(*questions):
    return read(
        new_game(browser="ana", mode="local", kind=Questions.of(questions), names=["Ana", "Ben"])
    )


def answer(game, dice, is_right):
    """Answer the question on turn, and return the text of the answer."""
    card = read(game).kind.card(read(game))
    given = next(option for option in card.options if (option in card.right) == is_right)
    throw(game, dice, answer=card.options.index(given))
    return given


def test_the_page_and_the_export_show_each_question_and_answer(admin):
    game = game_with(HALF)
    given = answer(game, (1, 2), is_right=True)
    answer(game, (4, 4), is_right=False)
    page = admin.get(page_of(game)).text
    assert "<b>Half" not in page
    assert game.deal["seed"] not in page
    assert [row[1:5] for row in rows(page, "moves")] == [
        ["Ana", "1 + 2", "3", f"{HALF.text} ✓ Right: {given}"],
        ["Ben", "4", "4", f"{HALF.text} ✗ Wrong: @two Right answer: 1/2 · 0.5"],
    ]
    columns = ("Die 2", "Question", "Answer", "Right answer", "Correct")
    assert [[row[one] for one in columns] for row in exported(admin, f"{LIST}export/moves/")] == [
        ["2", f"'{HALF.text}", f"'{given}", "1/2 · 0.5", "yes"],
        ["", f"'{HALF.text}", "'@two", "1/2 · 0.5", "no"],
    ]


def test_a_prompt_is_neither_right_nor_wrong(admin):
    game = throw(game_with(Question("Name a pet", (), ())), (1, 2))
    assert rows(admin.get(page_of(game)).text, "moves")[0][4] == "Name a pet"
    (row,) = exported(admin, f"{LIST}{game.id}/moves/")
    assert (row["Question"], row["Answer"], row["Correct"]) == ("Name a pet", "", "")


def test_a_game_links_to_its_set_while_there_is_one(admin, staff):
    made = create_set("<i>Halves</i>", [HALF], browser="eva", creator="")
    game = game_with(*questions_of(made.deck_id))
    link = f"/admin/questions/questionset/{made.pk}/change/"
    page = admin.get(page_of(game)).text
    assert f'href="{link}"><bdi>&lt;i&gt;Halves' in page
    assert admin.get(link).status_code == 200

    # A set's code and its page both give its answers away.
    page = staff("view_game").get(page_of(game)).text
    assert "Questions 1 question" in words(page)
    assert link not in page
    assert made.code not in page
    made.delete()
    assert "Questions 1 question" in words(admin.get(page_of(game)).text)


def test_a_stock_set_is_named(admin):
    game = game_with(*find("times").questions)
    assert "Questions Times tables" in words(admin.get(page_of(game)).text)


def test_a_drawing_is_shown_on_the_page_and_described_in_the_export(admin):
    game = game_with(Question("What time is it?", ("3:00",), ("12:15",), drawing="clock 3 0"))
    answer(game, (1, 2), is_right=True)
    seen = "A clock. The short hand points at 3. The long hand points at 12."
    assert f'aria-label="{seen}"><svg' in admin.get(page_of(game)).text
    (row,) = exported(admin, f"{LIST}{game.id}/moves/")
    assert row["Question"] == f"What time is it? {seen}"
