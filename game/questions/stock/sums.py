"""The stock sets of sums. Their wrong answers are the slips that children really make."""

from functools import cache
from itertools import product
from typing import Final

from game.core.questions import Question
from game.questions.stock.slips import with_slips

MINUS: Final = "\N{MINUS SIGN}"
DIVIDED_BY: Final = "\N{DIVISION SIGN}"
TIMES: Final = "\N{MULTIPLICATION SIGN}"


@cache
def additions(lowest: int, highest: int) -> tuple[Question, ...]:
    """Every sum of two numbers whose total is in this range."""
    pairs = [(a, total - a) for total in range(lowest, highest + 1) for a in range(1, total)]
    # A child miscounts by one or two, forgets to carry the ten, or subtracts.
    return with_slips(
        (f"{a} + {b}", a + b, [a + b - 1, a + b + 1, a + b - 10, a + b + 2, a + b - 2, abs(a - b)])
        for a, b in pairs
    )


@cache
def subtractions(highest: int) -> tuple[Question, ...]:
    pairs = [(a, b) for a in range(2, highest + 1) for b in range(1, a)]
    return with_slips((f"{a} {MINUS} {b}", a - b, _subtraction_slips(a, b)) for a, b in pairs)


def _subtraction_slips(a: int, b: int) -> list[int]:
    """A child takes the smaller digit from the larger, miscounts, adds, or drops the ten."""
    without_borrowing = 10 * (a // 10 - b // 10) + abs(a % 10 - b % 10)
    return [without_borrowing, a - b + 1, a - b - 1, a + b, a - b - 10, a - b + 2, a - b - 2]


@cache
def times_tables(highest: int) -> tuple[Question, ...]:
    return with_slips(_multiplication(a, b) for a, b in product(range(2, highest + 1), repeat=2))


@cache
def one_table(table: int) -> tuple[Question, ...]:
    """Up to twelve times, and both ways round."""
    pairs = [(a, table) for a in range(1, 13)] + [(table, b) for b in range(1, 13) if b != table]
    return with_slips(_multiplication(a, b) for a, b in pairs)


def _multiplication(a: int, b: int) -> tuple[str, int, list[int]]:
    """A child gives a neighbour in either table, or adds."""
    return f"{a} {TIMES} {b}", a * b, [a * b - a, a * b + a, a * b - b, a * b + b, a + b]


@cache
def divisions(highest: int) -> tuple[Question, ...]:
    # A child counts one step too few or too many, repeats the divisor, or subtracts.
    return with_slips(
        (f"{a * b} {DIVIDED_BY} {b}", a, [a - 1, a + 1, b, a * b - b])
        for a, b in product(range(2, highest + 1), repeat=2)
    )


@cache
def bonds(total: int) -> tuple[Question, ...]:
    """The missing part of a total, on either side of the sign."""
    step = 5 if total > 20 else 1
    return with_slips(
        (f"{parts} = {total}", total - a, _bond_slips(total, a, step))
        for a in range(step, total, step)
        for parts in (f"{a} + ?", f"? + {a}")
    )


def _bond_slips(total: int, part: int, step: int) -> list[int]:
    """A child miscounts, is ten out, adds the two numbers that are shown, or repeats one."""
    missing = total - part
    tens = [missing + 10, missing - 10] if total > 10 else []
    return [*tens, missing - step, missing + step, total + part, part]
