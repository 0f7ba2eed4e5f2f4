"""The ways to answer a question: choosing an option, typing, or saying it aloud."""

import re
from functools import lru_cache
from itertools import chain
from typing import Final, Literal, NamedTuple

from game.common.errors import RefusedError
from game.core.board import is_whole
from game.kinds.questions import marking
from game.play.history import Json
from game.play.kinds import Choice
from game.play.refusals import ErrorCode
from game.questions.models import DECKS_CACHED
from game.questions.options import Card, Quiz
from game.questions.options.answers import Sort, plain, sort_of
from game.questions.options.borrowing import ABBREVIATED_OPPOSITES, OPPOSITES
from game.questions.reading.results import ANSWER_LENGTH

Answering = Literal["choose", "type", "say"]

# Controls and broken characters cannot be stored in every database, or written to a workbook.
_TYPED: Final = re.compile(
    rf"[^\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]{{0,{ANSWER_LENGTH}}}"
)
_ON_A_NUMBER_PAD: Final = re.compile(r"\d+(?:[., ]\d+)*")
_POINTS_AT_OPTIONS: Final = re.compile(
    r"""\b(?:
        which\ (?:of|ones?|words?|sentences?|options?|answers?|statements?|spelling)
      | which\ (?:is|are)(?!\ the\ \w+\ of) | which\b.*\b(?:not|an?\ \w+\?)
      | following | (?:of|these)\ (?:these|is|are) | below | odd\ one | except
      | choose | pick | select
      | cu[aá]l(?:es)?\ (?:de|no|est[aá]n?|(?:es|son)\ (?!(?:el|la|los|las)\ \w+\ del?\b)\w+)
      | qu[eé]\ (?:palabra|frase|oraci[oó]n|opci[oó]n|afirmaci[oó]n)
      | siguientes | de\ est[ao]s | excepto | intrus[ao] | elige | escoge | selecciona | se[nñ]ala
      | l[ae]quel(?:le)? | parmi | suivante?s | qual\ d\w+ | quais\ d\w+ | seguintes
      | इनमें | निम्न\w* | مما\ يلي | التالية
    )(?!\w)""",
    re.VERBOSE | re.DOTALL,
)
_VERDICTS: Final = frozenset(chain(*OPPOSITES, *ABBREVIATED_OPPOSITES))


class Answer(NamedTuple):
    given: str | None  # Nobody knows what was said aloud.
    is_correct: bool


def read_answer(answering: Answering, card: Card, choice: Choice) -> Answer:
    """Mark what a roll carries, or raise `RefusedError` if this question does not take it."""
    index, typed, correct = choice.get("answer"), choice.get("typed"), choice.get("correct")
    if not card.right:
        if index is None:
            return Answer(None, is_correct=True)
    elif answering == "say":
        if isinstance(correct, bool):
            return Answer(None, correct)
    elif answering == "type" and isinstance(typed, str) and _TYPED.fullmatch(typed):
        return Answer(typed, marking.is_right(typed, card))
    elif is_whole(index) and index in range(len(_options(answering, card))):
        return Answer(card.options[index], card.options[index] in card.right)
    raise RefusedError(ErrorCode.BAD_CHOICE)


def as_choice(answering: Answering, card: Card, option: str) -> Choice:
    """Return the roll of somebody who believes this option to be right."""
    if answering == "say":
        return {"correct": option in card.right}
    if _options(answering, card):
        return {"answer": card.options.index(option)}
    return {"typed": option}


def wire_fields(answering: Answering, card: Card, quiz: Quiz) -> Json:
    """Return what everybody may know of how this question is answered."""
    fields: Json = {"options": _options(answering, card)}
    if card.is_lettered:
        fields["lettered"] = True
    if answering == "say" and needs_options(card):
        fields["needs_options"] = True
    if answering == "type" and card.right and not fields["options"]:
        has_pad = _fits_a_number_pad(card.right) and _numbers_fit_a_pad(quiz)
        fields["keyboard"] = "number" if has_pad else "text"
    return fields


def needs_options(card: Card) -> bool:
    """Whether the question makes no sense without its options, or has no answer in letters."""
    if len(card.options) <= 1:
        return False
    return (
        card.is_lettered
        or all(sort_of(plain(answer)) is Sort.SIGN for answer in card.right)
        or (" " in card.text and _VERDICTS.issuperset(map(plain, card.options)))
        or (not card.has_borrowed and bool(_POINTS_AT_OPTIONS.search(plain(card.text))))
    )


def _options(answering: Answering, card: Card) -> tuple[str, ...]:
    return () if answering == "type" and not needs_options(card) else card.options


def _fits_a_number_pad(answers: tuple[str, ...]) -> bool:
    return any(map(_ON_A_NUMBER_PAD.fullmatch, answers))


@lru_cache(DECKS_CACHED)
def _numbers_fit_a_pad(quiz: Quiz) -> bool:
    """A pad has no minus or slash. If only some numbers got one, it would hint at the answer."""
    return all(
        _fits_a_number_pad(question.right)
        for question in quiz.questions
        if any(sort_of(plain(answer)) is Sort.NUMBER for answer in question.right)
    )
