"""Who is asked which question."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, count
from math import gcd
from typing import Final

TURNS_UNTIL_A_MISS_RETURNS: Final = 3


@dataclass
class Progress:
    """How far one player has got through a set. Questions are named by their index in it."""

    met: set[int] = field(default_factory=set)  # Since they last met them all.
    missed: dict[int, int] = field(default_factory=dict)  # With the turn on which each was missed.
    turn: int = 0

    def note(self, question: int, *, size: int, is_missed: bool, ends_turn: bool) -> None:
        is_returning = self.missed.pop(question, None) is not None
        if len(self.met) == size and not is_returning:
            self.met.clear()
        self.met.add(question)
        if is_missed:
            self.missed[question] = self.turn
        self.turn += ends_turn

    def next_question(self, order: Iterable[int], *, size: int, previous: int | None) -> int:
        """Choose a miss that is due, or else the first in `order` that the player has not met.

        The question that was just asked, `previous`, is chosen only if there is no other.
        """
        latest_due = self.turn - TURNS_UNTIL_A_MISS_RETURNS
        due = (question for question, turn in self.missed.items() if turn <= latest_due)
        met = self.met if len(self.met) < size else ()
        new = (one for one in order if one not in met and one not in self.missed)
        candidates = chain(due, new, self.missed)
        first = next(candidates)
        if first != previous:
            return first
        return next((other for other in candidates if other != previous), first)


def question_order(size: int, seed: int, seat: int, seats: int) -> Iterator[int]:
    """Yield the questions of a set in the order in which one seat meets them.

    All seats walk round one shuffled circle, from starting points that are spread evenly. The
    circle is a fixed shuffle that each game strides through differently, so that nothing here
    takes longer for a large set than for a small one.
    """
    rest, start = divmod(seed, size)
    stride = next(step for step in count(rest % size) if gcd(step, size) == 1)
    shuffled, first = _shuffled(size), (seat - 1) * size // seats
    return (shuffled[(start + stride * place) % size] for place in range(first, first + size))


@lru_cache(64)
def _shuffled(size: int) -> list[int]:
    return random.Random(size).sample(range(size), size)  # noqa: S311  This one is no secret.
