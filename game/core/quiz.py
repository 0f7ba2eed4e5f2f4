"""The game with questions: its rule for the dice, who is asked what, and the answers on offer."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, count
from math import gcd
from typing import Final, NamedTuple

from game.common.names import fold
from game.core.questions import Question
from game.core.rules import Dice, Finish, Rules

MOST_OPTIONS: Final = 4
TURNS_UNTIL_A_MISS_RETURNS: Final = 3


@dataclass(frozen=True, slots=True)
class QuizRules(Rules):
    """A right answer earns two dice. A wrong one earns one die, and the turn passes."""

    finish: Finish = "reach"

    def __post_init__(self) -> None:
        Rules.__post_init__(self)  # A bare super() does not work in a dataclass with slots.
        # With `bounce`, one die is better than two near the goal, so a wrong answer would pay.
        if (self.dice, self.finish) != (2, "reach"):
            raise ValueError("A game with questions has two dice, and the finish 'reach'")

    @property
    def dice_counts(self) -> tuple[int, ...]:
        return (2, 1)

    def throws_again(self, dice: Dice) -> bool:
        return len(dice) == 2 and dice[0] == dice[1]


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


class Card(NamedTuple):
    """A question as it is put to a player. A prompt in a talking game has no options."""

    question: int
    text: str
    options: tuple[str, ...]
    right: tuple[str, ...]


class Quiz:
    """A set of questions, with an index of the answers that they can borrow from each other."""

    def __init__(self, questions: Sequence[Question]) -> None:
        self.questions = questions
        answers = {fold(answer): answer for question in questions for answer in question.right}
        self._answers = list(answers.items())
        # A list may ask the same thing twice, as in "banco - bank" and "banco - bench".
        self._right_for_text: dict[str, set[str]] = defaultdict(set)
        for question in questions:
            self._right_for_text[question.text].update(map(fold, question.right))

    @property
    def is_talking(self) -> bool:
        """Whether the set is one of prompts. A set has answers to every question or to none."""
        return not self.questions[0].right

    def card(self, index: int, chance: random.Random) -> Card:
        text, right, wrong, _ = self.questions[index]
        if not right:
            return Card(index, text, (), ())
        if wrong:
            wrong = wrong[: MOST_OPTIONS - 1]
            options = [*right[: MOST_OPTIONS - len(wrong)], *wrong]
        else:
            borrowed = self._borrow(self._right_for_text[text], chance)
            options = [chance.choice(right), *(borrowed or self._borrow(map(fold, right), chance))]
        chance.shuffle(options)
        return Card(index, text, tuple(options), right)

    def _borrow(self, folded_right: Iterable[str], chance: random.Random) -> list[str]:
        """Take other questions' right answers, to stand as wrong ones."""
        excluded = set(folded_right)
        enough = min(len(self._answers), MOST_OPTIONS - 1 + len(excluded))
        drawn = chance.sample(self._answers, enough)
        return [answer for folded, answer in drawn if folded not in excluded][: MOST_OPTIONS - 1]
