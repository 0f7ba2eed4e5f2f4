"""Every ready-made set is checked by another method than the one that made it."""

import operator
import re
import unicodedata
from collections import Counter
from fractions import Fraction
from itertools import pairwise
from math import atan2, degrees, dist, hypot
from xml.etree.ElementTree import fromstring

import pytest
from django.utils.translation import override

from game.questions import export
from game.questions.choices import find
from game.questions.drawings import draw
from game.questions.models import digest_of
from game.questions.options import without_a_choice
from game.questions.reading.checks import reasons
from game.questions.stock import STOCK_SETS, TOPICS

OPERATIONS = {"+": operator.add, "−": operator.sub, "×": operator.mul, "÷": operator.truediv}
SUMS = [key for key in STOCK_SETS if re.match("add|subtract|times|divide|bonds", key)]
TEXTS = [key for key in STOCK_SETS if not find(key).has_drawings]
RELEASED = {
    "add-10": "9d4861cf175cc4f4",
    "add-20": "67369bf19de5b141",
    "subtract-20": "100dd4d0b20d8c2a",
    "times": "42a92a4726781286",
}


def svg_of(question):
    return fromstring(draw(question.drawing).svg)


def points_in(path):
    numbers = list(map(float, re.findall(r"-?[\d.]+", path)))
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def bearing(point):
    return degrees(atan2(point[0], -point[1])) % 360


def time_on(svg):
    """Read a clock as a child does, from the lengths and the angles of its hands."""
    tips = (points_in(hand.get("d"))[1] for hand in svg.iter("path"))
    short, long = map(bearing, sorted(tips, key=lambda tip: hypot(*tip)))
    minute = round(long / 6) % 60
    assert (short + 1) % 30 == pytest.approx(minute / 2 + 1, abs=0.5)
    return f"{int(short + 1) // 30 % 12 or 12}:{minute:02}"


@pytest.mark.parametrize(("key", "digest"), RELEASED.items())
def test_a_released_set_keeps_its_exact_questions(key, digest):
    assert digest_of(find(key).questions).startswith(digest)


@pytest.mark.parametrize("key", STOCK_SETS)
def test_every_question_is_different_and_can_be_played(key):
    questions = find(key).questions
    seen = {(one.text, one.drawing and draw(one.drawing).svg) for one in questions}
    assert len(seen) == len(questions) >= 12
    assert not any(reasons(questions))
    assert not without_a_choice(questions)
    for one in questions:
        assert len(set(one.wrong) - set(one.right)) == len(one.wrong) in {0, 3}


def test_each_topic_has_a_picture_of_its_own():
    assert len({topic.cover for topic in TOPICS}) == len(TOPICS) >= 20


@pytest.mark.parametrize("key", SUMS)
def test_only_the_right_answer_makes_a_sum_true(key):
    for text, (right,), wrong, *_ in find(key).questions:
        for option in (right, *wrong):
            equation = text if "?" in text else f"{text} = ?"
            a, sign, b, _, result = equation.replace("?", option).split()
            assert option.isdigit()
            assert (OPERATIONS[sign](int(a), int(b)) == int(result)) == (option == right)


@pytest.mark.parametrize("key", [*SUMS, "count-10", "count-20"])
def test_the_size_of_an_answer_does_not_give_it_away(key):
    questions = find(key).questions
    ranks = Counter(
        sum(int(one) < int(right) for one in wrong) for _, (right,), wrong, *_ in questions
    )
    assert max(ranks.values()) < len(questions) / (3 if key in RELEASED else 2.5)


@pytest.mark.parametrize("table", range(2, 13))
def test_a_times_table_has_all_its_multiples_and_no_others(table):
    answers = {int(one.right[0]) for one in find(f"times-{table}").questions}
    assert answers == set(range(table, 13 * table, table))


@pytest.mark.parametrize("key", ["clock", "clock-15", "clock-5"])
def test_the_time_is_read_back_from_the_hands(key):
    for question in find(key).questions:
        assert (time_on(svg_of(question)),) == question.right
        assert all(re.fullmatch(r"([1-9]|1[0-2]):[0-5]\d", one) for one in question.wrong)


def test_the_wrong_times_are_the_mistakes_that_children_make():
    wrong = {one.right[0]: set(one.wrong) for one in find("clock").questions}
    assert wrong["2:30"] == {
        "3:30",
        "6:15",
        "2:06",
    }  # The next hour, the hands swapped, the numeral.


@pytest.mark.parametrize("key", ["count-10", "count-20"])
def test_the_things_are_counted_back_from_the_drawing(key):
    for question in find(key).questions:
        places = re.findall(r"M(\S+) (-?[\d.]+)", svg_of(question).find("path").get("d"))
        assert (str(len(set(places))),) == question.right
        assert len(draw(question.drawing).description) == len(places)


def test_a_fraction_is_measured_back_from_the_shaded_area():
    def size(piece):
        if "A" in piece:
            start, end = points_in(re.sub(r"M0 0|A\S+ \S+ 0 0 1", " ", piece))
            return (bearing(end) - bearing(start)) % 360
        a, b, c, _ = points_in(piece)
        return dist(a, b) * dist(b, c)

    for question in find("fractions").questions:
        shaded, white = (list(map(size, one.get("d").split("z")[:-1])) for one in svg_of(question))
        assert min(shaded + white) == pytest.approx(max(shaded + white), rel=0.01)
        share = pytest.approx(sum(shaded) / sum(shaded + white), abs=0.005)
        assert all(float(Fraction(one)) == share for one in question.right)
        assert all(float(Fraction(one)) != share for one in question.wrong)


def test_a_shape_is_named_back_from_its_outline():
    for question in find("shapes").questions:
        path = svg_of(question).find("path").get("d")
        if radii := re.search(r"a(\d+) (\d+)", path):
            name = "circle" if radii[1] == radii[2] else "oval"
        else:
            corners = points_in(path)
            lengths = {round(dist(a, b)) for a, b in pairwise(corners)}
            four = "square" if len(lengths) == 1 else "rectangle"
            name = {3: "triangle", 4: four, 5: "pentagon", 6: "hexagon", 10: "star"}[len(corners)]
        assert question.right == (name,)
        assert name not in str(draw(question.drawing))


def test_a_drawing_has_nothing_but_its_geometry():
    for key in STOCK_SETS.keys() - TEXTS:
        for question in find(key).questions:
            for part in svg_of(question).iter():
                assert part.tag in {"svg", "g", "path", "circle", "text"}
                assert not any(re.match("id|class|data|aria|href", name) for name in part.attrib)
                assert part.text in {None, "123456789101112"}


def test_an_english_first_letter_completes_the_name_that_unicode_gives_its_emoji():
    for question in find("letters-en").questions:
        emoji, gapped = question.text.split()
        name = unicodedata.name(emoji).lower().split()
        fitting = [one for one in question.right + question.wrong if one + gapped[1:] in name]
        assert fitting == [*question.right]


@pytest.mark.parametrize("topic", ["animals", "colours", "food", "numbers"])
def test_words_go_both_ways_with_the_right_voices(topic):
    there, back = find(f"{topic}-en-es"), find(f"{topic}-es-en")
    assert (there.languages, back.languages) == (("en", "es"), ("es", "en"))
    for one, other in zip(there.questions, back.questions, strict=True):
        assert one.text.split()[-1] in other.right
        assert other.text.split()[-1] in one.right


def test_shapes_and_prompts_are_made_in_the_language_of_whoever_chooses_them():
    with override("es"):
        assert ("círculo",) in {one.right for one in find("shapes").questions}
        assert "reír" in find("talk").questions[0].text
        assert find("talk").languages == ("es", "es")
    assert ("circle",) in {one.right for one in find("shapes").questions}


@pytest.mark.django_db
@pytest.mark.parametrize("key", ["bonds-10", "letters-es", "food-es-en", "numbers-en-es", "talk"])
def test_a_set_of_text_is_copied_whole(client, key):
    questions = find(key).questions
    assert client.get(f"/questions/?from={key}").status_code == 200
    saved = client.post("/questions/", {"text": export.as_text(questions)})
    assert digest_of(find(saved.url).questions) == digest_of(questions)


@pytest.mark.django_db
def test_a_set_with_drawings_is_not_offered_for_copying(client):
    assert 'id="change"' not in client.get("/q/clock/").text
    refused = client.get("/questions/?from=clock")
    assert (refused.status_code, "has drawings" in refused.text) == (400, True)


@pytest.mark.django_db
def test_every_set_is_on_the_teachers_page_and_among_a_games_choices(client):
    teachers, choices = client.get("/questions/").text, client.get("/new/?questions=clock").text
    for key in STOCK_SETS:
        assert teachers.count(f'href="/q/{key}/"') == choices.count(f'id="questions-{key}"') == 1
    assert re.findall(r'id="subject-(\S+)"\s+open', choices) == ["clocks"]
