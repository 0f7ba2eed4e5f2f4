"""Choosing the wrong answers of a question whose answer is a number."""

from collections.abc import Iterable
from typing import Final

from game.core.questions import Question

WRONG_ANSWERS: Final = 3


def with_slips(sums: Iterable[tuple[str, int, list[int]]]) -> tuple[Question, ...]:
    """Turn each (text, answer, likely slips) into a question.

    The number of wrong answers below the right one varies from 0 to 3. Otherwise a child could
    win by always picking a middle number.
    """
    questions = []
    for index, (text, answer, slips) in enumerate(sums):
        near = [answer + step for step in (-1, 1, -2, 2, -3, 3)]
        candidates = [number for number in dict.fromkeys(slips + near) if number >= 0]
        lower = [number for number in candidates if number < answer][: index % (WRONG_ANSWERS + 1)]
        higher = [number for number in candidates if number > answer]
        wrong = sorted((lower + higher)[:WRONG_ANSWERS])
        questions.append(Question(text, (str(answer),), tuple(map(str, wrong))))
    return tuple(questions)
