"""Which options a card shows, on screen and on paper. It is plain Python, with no Django.

`order` keeps options such as "Both A and B" in their places. `borrowing` finds wrong answers for a
question that has none, and `answers` tells it which answers are alike.
"""

import random
from collections.abc import Sequence
from typing import Final, NamedTuple

from game.core.questions import Question
from game.questions.languages import UNNAMED, Languages
from game.questions.options import order
from game.questions.options.borrowing import Lender

MOST_OPTIONS: Final = 4


class Card(NamedTuple):
    """A question as it is put to a player. A prompt in a talking game has no options."""

    question: int
    text: str
    options: tuple[str, ...]
    right: tuple[str, ...]
    is_lettered: bool = False  # Some options refer to others, so each must show its letter.
    drawing: str = ""
    has_borrowed: bool = False  # Its wrong options are other questions' answers.


class Quiz:
    """A set of questions, indexed once so that a card costs the same in a set of any size."""

    def __init__(self, questions: Sequence[Question], languages: Languages = UNNAMED) -> None:
        self.questions = questions
        self.languages = languages
        self._is_lettered = list(map(order.matters, questions))
        self._lender = Lender(questions)

    @property
    def is_talking(self) -> bool:
        """Whether the set is one of prompts. A set has answers to every question or to none."""
        return not self.questions[0].right

    def card(self, index: int, chance: random.Random) -> Card:
        question = self.questions[index]
        text, right, wrong = question.text, question.right, question.wrong[: MOST_OPTIONS - 1]
        if not right:
            return Card(index, text, (), ())
        if wrong:
            shown = right[: MOST_OPTIONS - len(wrong)]
        else:
            wrong = self._lender.lend(question, MOST_OPTIONS - 1, chance)
            shown = (chance.choice(right),)
        if self._is_lettered[index]:
            fixed = order.arrange(Question(text, shown, wrong, question.order))
            return Card(index, text, fixed, right, is_lettered=True)
        options = [*shown, *wrong]
        chance.shuffle(options)
        card = Card(index, text, tuple(options), right, drawing=question.drawing)
        return card._replace(has_borrowed=not question.wrong)


def without_a_choice(questions: Sequence[Question]) -> list[int]:
    """Number, from 1, the questions that have no wrong answer and can borrow none."""
    quiz, chance = Quiz(questions), random.Random(0)  # noqa: S311  This one is no secret.
    cards = (quiz.card(index, chance) for index in range(len(questions)))
    return [card.question + 1 for card in cards if len(card.options) == 1]
