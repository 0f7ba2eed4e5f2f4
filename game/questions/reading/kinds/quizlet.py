"""Quizlet's export, which may end its cards with semicolons: "perro,dog;gato,cat"."""

import re

from game.questions.reading.kinds.source import Source
from game.questions.reading.layouts import Layout
from game.questions.reading.results import Table
from game.questions.reading.tables import filled_rows, share


def layouts(source: Source) -> list[Layout]:
    text = source.text.strip()
    cards = [card for card in text.split(";") if card.strip()]
    if len(cards) < 2 or len(re.findall(r"[^;\n]\n", text)) > len(cards) / 3:
        return []
    # Lines that end with a semicolon may be a spreadsheet's sentences.
    comma = r"(?<!\d),(?! )" if "\n" in text else r"(?<!\d),|,(?!\d)"
    for between in map(re.compile, ("\t", " - ", comma, "[-=:]")):
        # A definition may hold a semicolon of its own, but a card has only one tab.
        if share(cards, between.search) > 0.7 and all(card.count("\t") < 2 for card in cards):
            rows: list[list[str]] = []
            for card in cards:
                if rows and not between.search(card):
                    rows[-1][-1] += f";{card}"
                else:
                    rows.append(between.split(card, maxsplit=1))
            if share(rows, lambda row: re.search(r"[^\W\d]", "".join(row))) > 0.5:
                return [Layout.of(Table(filled_rows(enumerate(rows, 1))), question=[0], answer=[1])]
    return []
