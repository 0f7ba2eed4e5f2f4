"""Options that refer to other options, by their place or by their letters."""

import re
from collections.abc import Sequence
from typing import Final
from zlib import crc32

from game.core.questions import Question

LETTERS: Final = "abcdefg"

_NOUN: Final = r"(?:answers?|options?|choices?|respuestas?|opci[oó]n(?:es)?|alternativas?|incisos?)"
_VERDICT: Final = (
    r"(?:(?:are|is|son|es)[ ])?"
    r"(?:(?:in)?correct|right|wrong|true|false|ciert|verdader|fals|v[aá]lid)(?:[ao]s?)?"
)
_BY_PLACE: Final = re.compile(
    rf"""
      (?:all|none|both|neither|any|either|tod[ao]s|ning\w+|amb[ao]s|cualquiera|l[ao]s\ dos)
      (?: \b.{{0,30}}\b (?:above|below|previous|anterior(?:es)?|mencionad[ao]s|arriba)\b
        | (?:\ (?:of|de|the|these|those|them|l[ao]s|ell[ao]s|est[ao]s|dos|one|{_NOUN}))*
          (?:\ {_VERDICT})? \W*$
      )
    """,
    re.VERBOSE,
)
# "None" and "all" are ordinary answers too, as in "How many legs has a snake?" and "todos - all".
_BARE_QUANTITY: Final = re.compile(r"(?:all|none|any|tod[ao]s|ning\w+|cualquiera)\W*")
_NONE: Final = re.compile(r"\b(?:none|neither|nor|ning\w+|ni)\b")
_AROUND_LETTERS: Final = re.compile(
    rf"\b(?:{_NOUN}|{_VERDICT}|both|and|or|only|either|neither|nor|but|not|the|of"
    r"|amb[ao]s|y|o|ni|s[oó]lo|solamente|tanto|como|pero|no|las?|los|el)\b|[\s,.()&]"
)
_LONGEST_WITH_LETTERS: Final = 60


def refers_by_place(option: str) -> bool:
    """Whether it is an option such as "All of the above" or "Ninguna de las anteriores"."""
    text = option.casefold().strip()
    return bool(_BY_PLACE.match(text)) and not _BARE_QUANTITY.fullmatch(text)


def matters(question: Question) -> bool:
    """Whether shuffling this question's options would make nonsense of one."""
    return bool(question.wrong) and bool(_references((*question.right, *question.wrong)))


def arrange(question: Question) -> tuple[str, ...]:
    """Return the options as the teacher wrote them, or else in an order that makes sense."""
    options = (*question.right, *question.wrong)
    references = _references(options)
    if sorted(question.order) == sorted(options) and _makes_sense(question.order, references):
        return question.order
    if not references:
        return options
    # The options that refer to others take the last places that no option names.
    named = set().union(*references.values())
    free = [place for place in range(len(options)) if place not in named][-len(references) :]
    last = sorted(references, key=lambda one: (not references[one], _says_none(one)))
    places = [place for place in range(len(options)) if place not in free]
    plain = [option for option in question.wrong if option not in references]
    for option in question.right:
        if option not in references:
            fitting = [
                index
                for index in range(len(plain) + 1)
                if _stay_wrong(question.wrong, references, right_at=places[index])
            ]
            # Its place is unknown. If it were always the same, it would give the answer away.
            index = fitting[crc32(question.text.encode()) % len(fitting)] if fitting else 0
            plain.insert(index, option)
    placed = dict(zip(places + free, plain + last, strict=True))
    return tuple(placed[place] for place in sorted(placed))


def _makes_sense(order: Sequence[str], references: dict[str, set[int]]) -> bool:
    """It does not if she wrote the right answer first, and that is "All of the above"."""
    if order and references.get(order[0]) == set() and "below" not in order[0].casefold():
        return False
    return not any(place in references.get(option, ()) for place, option in enumerate(order))


def _references(options: Sequence[str]) -> dict[str, set[int]]:
    """Map each option that refers to others to the places that it names by their letters."""
    by_place: dict[str, set[int]] = {one: set() for one in options if refers_by_place(one)}
    by_letter = {one: places for one in options if (places := _places_named_in(one))}
    named = set().union(*by_letter.values())
    # In a question about vitamins, blood groups or musical notes, the letters are the answers.
    are_answers = (
        any(len(option) == 1 and option.casefold() in LETTERS for option in options)
        or any(place >= len(options) for place in named)
        or len(named) + len(by_letter) + len(by_place) > len(options)
    )
    return by_place if are_answers else by_letter | by_place


def _places_named_in(option: str) -> set[int]:
    if len(option) > _LONGEST_WITH_LETTERS:
        return set()
    words = _AROUND_LETTERS.sub(" ", option.casefold()).split()
    if not all(len(word) == 1 and word in LETTERS for word in words):
        return set()
    is_reference = len(words) > 1 or re.search(r"only|s[oó]lo|solamente", option, re.IGNORECASE)
    return set(map(LETTERS.index, words)) if is_reference else set()


def _says_none(option: str) -> bool:
    return bool(_NONE.search(option.casefold()))


def _stay_wrong(wrong: Sequence[str], references: dict[str, set[int]], right_at: int) -> bool:
    """Whether wrong options such as "Only A" or "Neither A nor B" would still be wrong."""
    return all(
        right_at in named if _says_none(option) else named != {right_at}
        for option in wrong
        if (named := references.get(option))
    )
