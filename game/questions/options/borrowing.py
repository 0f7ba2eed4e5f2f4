"""Wrong answers for a question that has none: of the same sort, and never possibly right."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

from game.core.questions import Question
from game.questions.options.answers import Meaning, Sort, meanings, plain, sort_of, synonyms
from game.questions.options.order import refers_by_place

MOST_DRAWN: Final = 50  # This bounds the cost of a card when most answers could be right.
LONGEST_TERM: Final = 60  # A longer question is a sentence, whose commas separate no synonyms.

YES_AND_NO: Final = (
    *(("yes", "no"), ("sí", "no"), ("si", "no"), ("sim", "não"), ("oui", "non")),
    *(("हाँ", "नहीं"), ("نعم", "لا")),
)
OPPOSITES: Final = (
    *(("true", "false"), ("verdadero", "falso"), ("cierto", "falso"), ("correcto", "incorrecto")),
    *(("verdadeiro", "falso"), ("vrai", "faux"), ("सही", "गलत"), ("صح", "خطأ"), ("صحيح", "خطأ")),
    *YES_AND_NO,
)
ABBREVIATED_OPPOSITES: Final = (("t", "f"), ("v", "f"))
_ONE_WORD: Final = re.compile(r"(?:[^\W\d]|[\u0900-\u0963])+")  # Hindi's vowel signs are not \w.
_QUESTION_MARK: Final = re.compile("[?\N{ARABIC QUESTION MARK}]")
_WHOLE_NUMBER: Final = re.compile(r"[0-9]+")


class Answer(NamedTuple):
    text: str
    meanings: frozenset[Meaning]


class Need(NamedTuple):
    """Where a question borrows from, and the meanings that it must not borrow."""

    pool: Sequence[Answer]
    possibly_right: Sequence[set[Meaning]] = ()


class Lender:
    """The right answers of a set, sorted so that its questions can borrow them as wrong ones."""

    def __init__(self, questions: Sequence[Question]) -> None:
        self._needs: dict[Question, Need] = {}
        answered = [question for question in questions if question.right]
        if all(question.wrong for question in answered):
            return
        opposites = _opposites(answered)
        lenders = [question for question in answered if question not in opposites]
        pools = _pools(answer for question in lenders for answer in question.right)
        possibly_right = _possibly_right(lenders)
        for question in answered:
            if question in opposites:
                self._needs[question] = Need([Answer(opposites[question], frozenset())])
            elif not question.wrong:
                self._needs[question] = Need(_pool_for(question, pools), possibly_right[question])

    def lend(self, question: Question, count: int, chance: random.Random) -> tuple[str, ...]:
        """Return up to `count` wrong answers. There may be none that is fair."""
        pool, possibly_right = self._needs[question]
        lent: list[str] = []
        taken: set[Meaning] = set()
        # A few answers nearly always do, so many are drawn only if those fall short.
        for size in (count + len(question.right), MOST_DRAWN):
            for answer in chance.sample(pool, min(size, len(pool))):
                if all(map(answer.meanings.isdisjoint, (taken, *possibly_right))):
                    lent.append(answer.text)
                    taken |= answer.meanings
                    if len(lent) == count:
                        return tuple(lent)
            if size >= len(pool):
                break
        return tuple(lent)


def _opposites(questions: Sequence[Question]) -> dict[Question, str]:
    """Map each true-or-false question, and each yes-or-no one, to its only wrong answer."""
    answers = {
        question: plain(question.right[0])
        for question in questions
        # In "yes - sí" and "verdadero - true", the answer is a translation.
        if len(question.right) == 1 and not _ONE_WORD.fullmatch(question.text)
    }
    used = {answer: question.right[0] for question, answer in answers.items()}
    # "V" and "F" may be a Roman numeral and a chemical symbol, unless they are the only letters.
    letters = {answer for answer in used if len(answer) == 1 and answer.isalpha()}
    pairs = [*OPPOSITES, *(pair for pair in ABBREVIATED_OPPOSITES if letters == set(pair))]
    opposites = {}
    for question, answer in answers.items():
        others = [pair[1 - pair.index(answer)] for pair in pairs if answer in pair]
        # "Of course - sí" is a translation too, unless it asks or the set has the opposite.
        if any(answer in pair for pair in YES_AND_NO) and not _QUESTION_MARK.search(question.text):
            others = [other for other in others if other in used]
        if others:
            spelt = (used[other] for other in others if other in used)
            guess = "sí" if answer == "no" and "¿" in question.text else others[0]
            opposites[question] = next(spelt, _in_case_of(question.right[0], guess))
    return opposites


def _in_case_of(model: str, word: str) -> str:
    if model.isupper():
        return word.upper()
    return word if model.islower() else word.capitalize()


def _pools(texts: Iterable[str]) -> dict[Sort, list[Answer]]:
    distinct = {plain(text): text for text in texts if not refers_by_place(text)}
    pools: dict[Sort, list[Answer]] = {sort: [] for sort in Sort}
    for key, text in distinct.items():
        pools[sort_of(key)].append(Answer(text, meanings(key)))
    words = pools[Sort.WORDS]
    if len(words) > 3:
        # What every answer says, as "Lyon, France" and "Nice, France" do, is no synonym.
        shared = frozenset.intersection(*(one.meanings for one in words)) - distinct.keys()
        pools[Sort.WORDS] = [Answer(one.text, one.meanings - shared) for one in words]
    return pools


def _pool_for(question: Question, pools: dict[Sort, list[Answer]]) -> Sequence[Answer]:
    """A whole number that is the only number in its set stands beside its neighbours."""
    answer = plain(question.right[0])
    pool = pools[sort_of(answer)]
    if len(pool) == 1 and _WHOLE_NUMBER.fullmatch(answer):
        near = map(str, range(max(0, int(answer) - 3), int(answer) + 4))
        return [Answer(number, meanings(number)) for number in near]
    return pool


def _possibly_right(questions: Sequence[Question]) -> dict[Question, list[set[Meaning]]]:
    """A list may ask one thing twice: "banco - bank" and "banco, asiento - bench"."""
    by_text: dict[str, set[Meaning]] = defaultdict(set)
    by_synonym: dict[str, set[Meaning]] = defaultdict(set)
    asked = {}
    for question in questions:
        text = plain(question.text)
        terms = set(synonyms(text)) if len(text) <= LONGEST_TERM else set()
        asked[question] = text, terms
        for answer in question.right:
            right = meanings(plain(answer))
            by_text[text] |= right
            for term in terms:
                by_synonym[term] |= right
    return {
        question: [
            by_text[text],
            *filter(None, [by_synonym.get(text), *map(by_text.get, terms - {text})]),
        ]
        for question, (text, terms) in asked.items()
    }
