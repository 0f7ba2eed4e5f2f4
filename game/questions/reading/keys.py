"""Answer keys: a column that says which options are right, by letter, by number or by text."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import Final

from game.common.names import fold
from game.questions.reading.results import Reason

LETTERS: Final = "abcdefgh"
NUMBERS: Final = "12345678"

# A full stop separates too, because a Spanish spreadsheet turns the key "1,4" into 1.4.
_BETWEEN: Final = re.compile(r"[\s,.;/&+()]+")
_FILLER: Final = {"", "y", "and", "answer", "option", "respuesta", "opcion"}


class Scheme(Enum):
    LETTER = auto()
    NUMBER = auto()
    TEXT = auto()


Meanings = dict[Scheme, frozenset[str]]


def meanings(key: str, options: Sequence[str]) -> Meanings:
    """For each scheme under which the key makes sense, return the options that it calls right."""
    parts = set(_BETWEEN.split(re.sub(r"[.,]0+$", "", fold(key)))) - _FILLER
    found = {Scheme.TEXT: _by_text(key, options)}
    for scheme, labels in ((Scheme.LETTER, LETTERS), (Scheme.NUMBER, NUMBERS)):
        labelled = dict(zip(labels, options, strict=False))
        if all(labelled.get(part) for part in parts):
            found[scheme] = frozenset(labelled[part] for part in parts)
    return {scheme: right for scheme, right in found.items() if right}


def _by_text(key: str, options: Sequence[str]) -> frozenset[str]:
    """Case and accents may differ, unless they are all that tells two options apart."""
    if key and key in options:
        return frozenset([key])
    folded = fold(key)
    similar = frozenset(option for option in options if option and fold(option) == folded)
    return similar if len(similar) == 1 else frozenset()


def schemes_in_use(column: Sequence[Meanings]) -> set[Scheme]:
    """The key "2" may mean the second option or the option "2". Other rows can show which."""
    return {scheme for found in column if len(found) == 1 for scheme in found}


def is_ambiguous(found: Meanings) -> bool:
    return len(set(found.values())) > 1


def resolve(found: Meanings, preferred: set[Scheme]) -> frozenset[str] | Reason:
    """Return a row's right answers, or the reason why its key does not give them."""
    if not found:
        return Reason.BAD_KEY
    if is_ambiguous(found):
        found = {scheme: right for scheme, right in found.items() if scheme in preferred}
    if not found or is_ambiguous(found):
        return Reason.AMBIGUOUS_KEY
    return next(iter(found.values()))
