"""How a question is shown, on the server's pages and in a class's report."""

import re
from collections import Counter

import pytest
from django.utils.html import strip_tags
from django.utils.translation import override

from game.core.questions import Question
from game.questions.display import as_html, as_words
from game.questions.models import QuestionSet, questions_of
from tests.classes.room import Room, a_set
from tests.classes.test_report import report_of, workbook_of
from tests.support.stored import read, throw

# Each text has its large emoji, and what a screen reader says for each of its stacked fractions.
SHOWN = [
    ("3/4", "", ["¾"]),
    ("1 1/2 + 7/12 = ?", "", ["1 and ½", "7 over 12"]),
    ("1/2+1/4", "", ["½", "¼"]),
    ("Is it 2/3, or (22/7)?", "", ["⅔", "22 over 7"]),
    ("9/11", "", ["9 over 11"]),
    ("12/10/1492 or 3/4/25 or 03/04 or 5/2020", "", []),
    ("What happened on 4/7, and el 12/10?", "", []),
    ("and/or, km/h, open 24/7, 1.5/2, 1/2.5, 3/0, x2/3, a.com/1/2", "", []),
    ("<b>1/2</b>", "", ["½"]),
    ("🐶", "🐶", []),
    ("👩🏽‍🚒", "👩🏽‍🚒", []),
    ("🇲🇽", "🇲🇽", []),
    ("7️⃣", "7️⃣", []),
    ("❤️", "❤️", []),
    ("🍕\n1/8", "🍕", ["⅛"]),
    ("🐶🐶", "", []),
    ("🐶 dog", "", []),
    ("7", "", []),
]


@pytest.mark.parametrize(("text", "emoji", "fractions"), SHOWN)
def test_a_lone_emoji_is_large_and_only_fractions_are_stacked(text, emoji, fractions):
    html = as_html(text)
    assert "".join(re.findall(r'class="emoji">([^\s<]+)', html)) == emoji
    assert re.findall(r'aria-label="(.*?)"', html) == fractions
    assert strip_tags(html).replace("&lt;", "<").replace("&gt;", ">") == text


def test_a_drawing_is_described_fairly_in_the_readers_language():
    with override("es"):
        assert as_words("What time is it?", "clock 12 30") == (
            "¿Qué hora es? Un reloj. La aguja corta está entre el 12 y el 1. "
            "La aguja larga señala el 6."
        )


@pytest.mark.django_db
def test_questions_that_differ_only_by_their_drawing_stay_apart_in_a_class():
    drawings = "count star 3", "count fish 3", "count apple 3"
    missed = {Question("How many?", ("yes 3",), ("no 4",), drawing=one) for one in drawings}
    room = Room("Ana+Ben", questions=a_set(sorted(missed))).start()
    for _ in range(6):
        room.answer("Ana", "no")

    assert {row.question for row in report_of(room).questions} == missed
    assert len({row["text"] for row in room.report()["questions"]}) == len(missed)
    sheets = workbook_of(room)
    for sheet, column in (("Questions", "A"), ("Answers", "C")):
        assert len({cell.value for cell in sheets[sheet][column][1:]}) == len(missed)
    assert room.teacher.get(f"{room.path}missed/").text.count('class="drawing"') == len(missed)
    room.teacher.post(f"{room.path}practise/")
    assert set(questions_of(QuestionSet.objects.get(title__startswith="Most").deck_id)) == missed


@pytest.mark.django_db
def test_each_drawing_is_printed_on_its_card_and_again_in_the_key(client):
    page = client.get("/print/?questions=clock").text
    clocks = Counter(re.findall(r'class="drawing".*?</svg>', page))
    assert list(clocks.values()) == [2] * 24


@pytest.mark.django_db
def test_the_most_missed_words_keep_their_voices():
    room = Room("Ana+Ben", questions="animals-es-en").start()
    game = read(room.game_of("Ana"))
    card = game.kind.card(game)
    throw(game, (1, 2), answer=[one in card.right for one in card.options].index(False))
    room.teacher.post(f"{room.path}practise/")
    assert QuestionSet.objects.get().deck.languages == ("es", "en")
