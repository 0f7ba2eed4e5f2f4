"""Answer keys: a column that says which options are right, by letter, by number or by text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import Final

from game.common.names import fold
from game.questions.reading import words
from game.questions.reading.results import Assumption, Reason

# As in "B) Lima", "b (it is the capital)" and "B Lima".
_LABELLED: Final = re.compile(r"\(?(\w)( ?[).:(,\u2013\u2014-] ?| )(.+)", re.DOTALL)
_NOT_ONLY_LABELS: Final = re.compile(r"^-|^\(?\w(?:\)|\. ) ?(?:\w+$|\d)")  # As in "-2" and "a) 3".
_FILLER: Final = {"and", "answer", "option", "filler", "number"}


class Scheme(Enum):
    LETTER = auto()
    NUMBER = auto()
    TEXT = auto()


BY_POSITION: Final = {Scheme.LETTER, Scheme.NUMBER}

Meanings = dict[Scheme, frozenset[str]]
Keyed = tuple[str, Sequence[str]]  # A row's key, and its options.


def letters(places: Iterable[int]) -> str:
    """The key that calls the options at these places right."""
    return ", ".join(chr(ord("A") + place) for place in places)


def meanings(key: str, options: Sequence[str], from_zero: bool = False) -> Meanings:
    """For each scheme under which the key makes sense, return the options that it calls right."""
    found = {Scheme.TEXT: _by_text(key, options)}
    labels = _labels(key)
    if labels:
        scheme = Scheme.NUMBER if labels[0].isdecimal() else Scheme.LETTER
        found[scheme] = _by_labels(labels, options, from_zero)
    elif not found[Scheme.TEXT] and (match := _LABELLED.fullmatch(key)):
        # The text must not contradict the label. After a mere space, it must confirm it.
        named = _by_text(match[3], options) or _by_text(match[3].rstrip(")"), options)
        labelled = _by_labels(_labels(match[1]), options, from_zero)
        if named == labelled or (not named and match[2] != " " and match[1].isalpha()):
            found[Scheme.LETTER] = labelled
    return {scheme: right for scheme, right in found.items() if right}


@lru_cache(1024)
def _labels(key: str) -> tuple[str, ...]:
    """A full stop separates too, because a Spanish spreadsheet turns the key "1,4" into 1.4."""
    if len(key) > 30 or _NOT_ONLY_LABELS.search(key):
        return ()
    found = words.split(re.sub(r"[.,]0+$", "", key))
    labels = tuple(word for word in found if word == "0" or words.place(word) is not None)
    rest = (word for word in found if word not in labels)
    are_alike = len(set(map(str.isdecimal, labels))) == 1
    return labels if are_alike and all(words.senses(word) & _FILLER for word in rest) else ()


def _by_labels(labels: Sequence[str], options: Sequence[str], from_zero: bool) -> frozenset[str]:
    places = [int(one) if from_zero and one.isdecimal() else words.place(one) for one in labels]
    named = [options[at] if at is not None and at < len(options) else "" for at in places]
    return frozenset(named if all(named) else ())


def _by_text(key: str, options: Sequence[str]) -> frozenset[str]:
    """Case, accents and a full stop may differ, unless they are all that tells options apart."""
    if key and key in options:
        return frozenset([key])
    near = [option for option in options if option and abs(len(option) - len(key)) < 3]
    similar = frozenset(one for one in near if fold(one).rstrip(".") == fold(key).rstrip("."))
    return similar if len(similar) == 1 else frozenset()


def readings(
    column: Sequence[Keyed], by_position: bool
) -> Iterator[tuple[tuple[Assumption, ...], list[frozenset[str] | Reason]]]:
    """For each way to understand a column of keys, give every row's right answers."""
    counts: dict[tuple[Assumption, ...], bool] = {(): False}
    if any(_labels(key) == ("0",) for key, _ in column):
        counts = {(Assumption.KEY_FROM_ZERO,): True}
        if any(meanings(*row) and not meanings(*row, from_zero=True) for row in column):
            counts[Assumption.KEY_FROM_ONE,] = False
    for counting, from_zero in counts.items():
        found = [meanings(key, options, from_zero) for key, options in column]
        if by_position:
            for (key, _), one in zip(column, found, strict=True):
                if key.isdigit():
                    one.pop(Scheme.TEXT, None)
        # The key "2" may mean the second option or the option "2". Other rows can show which.
        in_use = {scheme for one in found if len(one) == 1 for scheme in one}
        choices: dict[tuple[Assumption, ...], set[Scheme]] = {(): in_use}
        if by_position:
            choices = {(): BY_POSITION}
        elif any(_is_ambiguous(one) and not in_use & one.keys() for one in found):
            choices = {
                (Assumption.KEY_IS_POSITION,): BY_POSITION,
                (Assumption.KEY_IS_TEXT,): {Scheme.TEXT},
            }
        for assumed, preferred in choices.items():
            yield counting + assumed, [_resolve(one, preferred) for one in found]


def _is_ambiguous(found: Meanings) -> bool:
    return len(set(found.values())) > 1


def _resolve(found: Meanings, preferred: set[Scheme]) -> frozenset[str] | Reason:
    """Return a row's right answers, or the reason why its key does not give them."""
    if not found:
        return Reason.BAD_KEY
    if _is_ambiguous(found):
        found = {scheme: right for scheme, right in found.items() if scheme in preferred}
    if not found or _is_ambiguous(found):
        return Reason.AMBIGUOUS_KEY
    return next(iter(found.values()))
