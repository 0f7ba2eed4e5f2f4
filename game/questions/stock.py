"""The stock sets of sums. Their wrong answers are the slips that children really make."""

from collections.abc import Iterable
from functools import cache
from itertools import product
from typing import Final

from game.core.questions import Question

WRONG_ANSWERS: Final = 3
MINUS: Final = "\N{MINUS SIGN}"
TIMES: Final = "\N{MULTIPLICATION SIGN}"


@cache
def additions(lowest: int, highest: int) -> tuple[Question, ...]:
    """Every sum of two numbers whose total is in this range."""
    pairs = [(a, total - a) for total in range(lowest, highest + 1) for a in range(1, total)]
    # A child miscounts by one or two, forgets to carry the ten, or subtracts.
    return _questions(
        (f"{a} + {b}", a + b, [a + b - 1, a + b + 1, a + b - 10, a + b + 2, a + b - 2, abs(a - b)])
        for a, b in pairs
    )


@cache
def subtractions(highest: int) -> tuple[Question, ...]:
    pairs = [(a, b) for a in range(2, highest + 1) for b in range(1, a)]
    return _questions((f"{a} {MINUS} {b}", a - b, _subtraction_slips(a, b)) for a, b in pairs)


def _subtraction_slips(a: int, b: int) -> list[int]:
    """A child takes the smaller digit from the larger, miscounts, adds, or drops the ten."""
    without_borrowing = 10 * (a // 10 - b // 10) + abs(a % 10 - b % 10)
    return [without_borrowing, a - b + 1, a - b - 1, a + b, a - b - 10, a - b + 2, a - b - 2]


@cache
def times_tables(highest: int) -> tuple[Question, ...]:
    # A child gives a neighbour in either table, or adds.
    return _questions(
        (f"{a} {TIMES} {b}", a * b, [a * b - a, a * b + a, a * b - b, a * b + b, a + b])
        for a, b in product(range(2, highest + 1), repeat=2)
    )


def _questions(sums: Iterable[tuple[str, int, list[int]]]) -> tuple[Question, ...]:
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
