"""Lays out a set of questions on paper, as sheets of cards and sheets of their key."""

import random
import unicodedata
from collections.abc import Callable, Sequence
from string import ascii_uppercase
from typing import Final, NamedTuple

from game.core.questions import Question
from game.questions import display
from game.questions.options import Card, Quiz

# Lengths are in Latin letters. A line that ends early wastes about this many.
LINE_BREAK_LENGTH: Final = 15
BRIEF_LENGTH: Final = 10  # A question this short is set large, and such options go side by side.
MOST_LINE_BREAKS: Final = 8  # With more, a text's lines are joined by slashes, like verse.

# Each grid that print.css draws: its name, its number of cells, and the length that a cell holds
# in legible type. The last one takes whatever is left.
CARD_GRIDS: Final = (("3x5", 15, 170), ("2x4", 8, 420), ("2x3", 6, 680), ("2x2", 4, float("inf")))
KEY_GRIDS: Final = (("4x25", 100, 16), ("2x20", 40, 90), ("1x12", 12, float("inf")))
PICTURED_KEY_GRIDS: Final = (("3x16", 48, 16), KEY_GRIDS[-1])


class Option(NamedTuple):
    letter: str
    text: str
    is_right: bool


class PaperCard(NamedTuple):
    number: int
    text: str
    options: tuple[Option, ...]
    drawing: str = ""

    @property
    def answers(self) -> list[Option]:
        return [option for option in self.options if option.is_right]

    @property
    def has_brief_text(self) -> bool:
        return not self.drawing and _length(self.text) <= BRIEF_LENGTH

    @property
    def has_brief_options(self) -> bool:
        return all(_length(option.text) <= BRIEF_LENGTH for option in self.options)


class Sheet(NamedTuple):
    grid: str
    cards: Sequence[PaperCard]


def deal(questions: Sequence[Question], seed: str) -> list[PaperCard]:
    """Number the questions, and give them options as play does. A seed always deals the same."""
    quiz, chance = Quiz(questions), random.Random(seed)  # noqa: S311  It must be repeatable.
    return [_on_paper(quiz.card(index, chance)) for index in range(len(questions))]


def card_sheets(cards: Sequence[PaperCard]) -> list[Sheet]:
    return _sheets(cards, CARD_GRIDS, lambda card: [card.text, *_texts(card.options)])


def key_sheets(cards: Sequence[PaperCard]) -> list[Sheet]:
    """The prompts of a talking game have no answers, so they get no key."""
    answered = [card for card in cards if card.options]
    grids = PICTURED_KEY_GRIDS if any(map(_needs_height, answered)) else KEY_GRIDS
    return _sheets(answered, grids, lambda card: _texts(card.answers))


def _needs_height(card: PaperCard) -> bool:
    texts = card.text, *_texts(card.answers)
    return bool(card.drawing) or any(map(display.is_tall, texts))


def _on_paper(card: Card) -> PaperCard:
    options = tuple(
        Option(letter, _in_few_lines(option), option in card.right)
        for letter, option in zip(ascii_uppercase, card.options, strict=False)
    )
    return PaperCard(card.question + 1, _in_few_lines(card.text), options, card.drawing)


def _in_few_lines(text: str) -> str:
    is_too_tall = text.count("\n") > MOST_LINE_BREAKS
    return " / ".join(filter(None, text.split("\n"))) if is_too_tall else text


def _sheets(
    cards: Sequence[PaperCard],
    grids: Sequence[tuple[str, int, float]],
    lines_of: Callable[[PaperCard], list[str]],
) -> list[Sheet]:
    """Use the densest grid that holds the longest card, so that the whole deck is of one size."""
    longest = max((_length("\n".join(lines_of(card))) for card in cards), default=0)
    grid, cells = next((name, cells) for name, cells, holds in grids if longest <= holds)
    return [Sheet(grid, cards[start : start + cells]) for start in range(0, len(cards), cells)]


def _texts(options: Sequence[Option]) -> list[str]:
    return [option.text for option in options]


def _length(text: str) -> int:
    """Estimate the room that a text needs. Chinese characters and emoji are twice as wide."""
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    return len(text) + wide + LINE_BREAK_LENGTH * text.count("\n")
