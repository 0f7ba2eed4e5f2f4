"""The ready-made sets, by subject and topic. A topic has one set, or a few to choose between."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Final

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from game.core.questions import Question
from game.questions.languages import UNNAMED, Languages
from game.questions.stock import pictures, prompts, sums, words
from game.questions.stock.shelves import StockSet, Subject, Text, Topic


def _single(
    key: str,
    title: Text,
    ages: tuple[int, int],
    cover: str | Question,
    questions: Callable[[], tuple[Question, ...]],
    written_in: Languages | None = UNNAMED,
) -> Topic:
    return _topic(title, ages, cover, [StockSet(key, title, questions, "", written_in)])


def _topic(
    title: Text, ages: tuple[int, int], cover: str | Question, sets: Iterable[StockSet]
) -> Topic:
    return Topic(title, ages, Question(cover) if isinstance(cover, str) else cover, tuple(sets))


def _drawn(recipe: str) -> Question:
    return Question("", drawing=recipe)


def _both_ways(
    name: str, title: Text, cover: str, questions: Callable[[str], tuple[Question, ...]]
) -> Topic:
    ways = {
        Languages("en", "es"): _("English to Spanish"),
        Languages("es", "en"): _("Spanish to English"),
    }
    sets = (
        StockSet(
            f"{name}-{way.question}-{way.answer}",
            format_lazy("{} ({})", title, label),
            partial(questions, way.question),
            label,
            way,
        )
        for way, label in ways.items()
    )
    return _topic(title, (5, 11), cover, sets)


def _numbered(
    name: str, title: Text, number: int, questions: Callable[[int], tuple[Question, ...]]
) -> StockSet:
    full_title = format_lazy(title, number=number)
    return StockSet(f"{name}-{number}", full_title, partial(questions, number), str(number))


_SUMS: Final = (
    _single("add-10", _("Adding up to 10"), (5, 6), "3 + 4", partial(sums.additions, 2, 10)),
    _single("add-20", _("Adding up to 20"), (6, 7), "9 + 8", partial(sums.additions, 11, 20)),
    _single(
        "subtract-20",
        _("Subtracting within 20"),
        (6, 8),
        f"15 {sums.MINUS} 6",
        partial(sums.subtractions, 20),
    ),
    _single(
        "times", _("Times tables"), (7, 11), f"7 {sums.TIMES} 8", partial(sums.times_tables, 10)
    ),
    _single("divide", _("Dividing"), (8, 11), "24 ÷ 6", partial(sums.divisions, 10)),
    _topic(
        _("Number bonds"),
        (5, 8),
        "7 + ?",
        (_numbered("bonds", _("Number bonds to {number}"), n, sums.bonds) for n in (10, 20, 100)),
    ),
    _topic(
        _("One times table"),
        (6, 11),
        f"{sums.TIMES} 5",
        (
            _numbered("times", _("The {number} times table"), n, sums.one_table)
            for n in range(2, 13)
        ),
    ),
)
_FIRST_STEPS: Final = (
    _single(
        "count-10",
        _("Counting to 10"),
        (3, 5),
        _drawn("count star 7"),
        partial(pictures.counting, 1, 10),
    ),
    _single(
        "count-20",
        _("Counting to 20"),
        (4, 6),
        _drawn("count fish 14"),
        partial(pictures.counting, 11, 20),
    ),
    _single(
        "shapes", _("Shapes"), (4, 7), _drawn("shape pentagon 0 3"), pictures.named_shapes, None
    ),
    _single(
        "letters-en",
        _("First letters in English"),
        (4, 6),
        "Dd 🦆",
        partial(words.first_letters, "en"),
        Languages("en", "en"),
    ),
    _single(
        "letters-es",
        _("First letters in Spanish"),
        (4, 6),
        "Aa 🐝",
        partial(words.first_letters, "es"),
        Languages("es", "es"),
    ),
)
_CLOCKS_AND_FRACTIONS: Final = (
    _single(
        "clock",
        _("Hours and half hours"),
        (5, 7),
        _drawn("clock 3 0"),
        partial(pictures.times_of_day, 0, 30),
    ),
    _single(
        "clock-15",
        _("Quarter hours"),
        (6, 8),
        _drawn("clock 1 45"),
        partial(pictures.times_of_day, *range(0, 60, 15)),
    ),
    _single(
        "clock-5",
        _("Time to five minutes"),
        (7, 10),
        _drawn("clock 10 10"),
        partial(pictures.times_of_day, *range(0, 60, 5)),
    ),
    _single(
        "fractions",
        _("Fractions of a shape"),
        (7, 10),
        _drawn("fraction pie 3 4"),
        pictures.shaded_fractions,
    ),
)
_WORDS: Final = (
    _both_ways("animals", _("Animals"), "🐶", partial(words.vocabulary, "animals")),
    _both_ways("colours", _("Colours"), "🎨", partial(words.vocabulary, "colours")),
    _both_ways("food", _("Food"), "🍉", partial(words.vocabulary, "food")),
    _both_ways("numbers", _("Numbers to 20"), "🔢", words.numbers),
    _single("talk", _("Things to talk about"), (4, 11), "💬", prompts.prompts, None),
)

SUBJECTS: Final = (
    Subject("sums", _("Sums"), _SUMS),
    Subject("first-steps", _("Counting, shapes and letters"), _FIRST_STEPS),
    Subject("clocks", _("Clocks and fractions"), _CLOCKS_AND_FRACTIONS),
    Subject("words", _("Languages and talking"), _WORDS),
)
TOPICS: Final = tuple(topic for subject in SUBJECTS for topic in subject.topics)
STOCK_SETS: Final = {one.key: one for topic in TOPICS for one in topic.sets}
