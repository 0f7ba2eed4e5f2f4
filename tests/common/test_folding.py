"""`fold` decides what a search finds, which names look alike and which answers are equal."""

import unicodedata

import pytest

from game.common.names import by_name, fold, look_alikes

SAME = [
    *(("Søren", "soren"), ("ŁUKASZ", "lukasz"), ("Đorđe", "dorde"), ("Yıldız", "YILDIZ")),
    *(("İpek", "ipek"), ("Ægir", "aegir"), ("Þórður", "thordur"), ("Chlœ", "chloe")),
    *(("Weiß", "weiss"), ("Nguyễn", "nguyen"), ("Ǿ", "o"), ("Mª José", "ma jose")),
    *((f"O{apostrophe}Brien", "o'brien") for apostrophe in "’‘ʼ´`＇"),
    *(("Ana‑Mari", "ana-mari"), ("−3", "-3"), ("“Pepe”", '"pepe"'), ("Ａｎａ", "𝓐𝓷𝓪")),
    *(("A\u200dna", "ana"), ("❤\ufe0f", "❤"), ("H₂O", "h2o"), ("Νίκος", "ΝΙΚΟΣ")),
    *(("Фёдор", "федор"), ("Влади\u0301мир", "владимир"), ("مُحَمَّد", "محمد"), ("שָׂרָה", "שרה")),
]
ENGLAND, SCOTLAND = (
    "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in f"{country}\x7f")
    for country in ("gbeng", "gbsct")
)
DIFFERENT = [
    *(("≠", "="), ("∉", "∈"), ("≮", "<"), ("2³", "23"), ("x²", "x2"), ("10⁻²", "10-2")),
    *(("it's", "its"), ("+", "-"), ("🐍", "🪜"), (ENGLAND, SCOTLAND), ("李", "王")),
    *(("かき", "かぎ"), ("कुल", "कल"), ("ข้าว", "ข่าว"), ("мой", "мои"), ("Аня", "anya")),
]


@pytest.mark.parametrize(("one", "other"), SAME)
def test_ways_of_writing_one_thing_are_equal(one, other):
    assert fold(one) == fold(unicodedata.normalize("NFD", one)) == fold(other)


@pytest.mark.parametrize(("one", "other"), DIFFERENT)
def test_other_words_and_symbols_stay_different(one, other):
    assert fold(other) != fold(one) == fold(unicodedata.normalize("NFD", one))


def test_names_look_alike_by_the_same_rule():
    assert look_alikes(["Søren", "Soren", "かき", "かぎ"]) == [True, True, False, False]


def test_names_sort_without_case_or_accents_and_with_numbers_by_value():
    names = ["2 Ana", "٣ علي", "09 Eva", "10 Luis", "Álvaro", "ana", "Ana 2", "Ana 10", "x²", "Zoe"]
    assert by_name(reversed(names)) == names
