"""What the name of a column, or the label of a line, means. The words are in `words.toml`."""

import re
import tomllib
from collections import defaultdict
from enum import Enum, auto
from functools import lru_cache
from importlib.resources import files
from typing import Final

from game.common.names import fold

LONGEST_NAME: Final = 100

_LANGUAGES: Final = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))
_NOTE: Final = re.compile(r"(?<=.)(?:[(\[*]| [-\u2013\u2014] |,| max\b)")  # "Answer 3 (optional)"
_WORD: Final = re.compile(r"\d+|#|[^\d\s#_.,:;/&+*()\[\]¿?¡!°\-\u2013\u2014]+")
_CAMEL_CASE: Final = re.compile(r"(?<=[a-zà-ÿ])(?=[A-Z])")

_SENSES: Final[dict[str, set[str]]] = defaultdict(set)
_PLACES: Final = {str(place + 1): place for place in range(8)}
for _language in _LANGUAGES.values():
    for _sense, _words in _language.items():
        for _at, _word in enumerate(fold(_words).split()):
            if _sense == "letters":
                _PLACES[_word] = _at
            else:
                _SENSES[_word].add(_sense)
# These may be written with no space between them, as in "correctanswer" and "optiona".
_JOINED: Final = {
    word
    for word, meant in _SENSES.items()
    if len(word) > 3 and meant & {"question", "answer", "option", "right", "wrong"}
}


class Name(Enum):
    QUESTION = auto()
    ANSWER = auto()  # The right answer, unless another column says so more plainly.
    RIGHT = auto()  # Beside options it is the key, which says which of them are right.
    WRONG = auto()
    OPTION = auto()  # One of several: "Option A", or only "A".
    OPTIONS = auto()
    TERM = auto()
    MEANING = auto()
    LANGUAGE = auto()
    ASIDE = auto()


# The first sense that a name has decides it. So "Question type" is an aside.
_NAMES: Final = {
    "aside": Name.ASIDE,
    "heading": Name.ASIDE,
    "wrong": Name.WRONG,
    "right": Name.RIGHT,
    "number": Name.ASIDE,
    "question": Name.QUESTION,
    "option": Name.OPTIONS,
    "answer": Name.ANSWER,
    "language": Name.LANGUAGE,
    "meaning": Name.MEANING,
    "term": Name.TERM,
}


def split(text: str) -> list[str]:
    """The words at the start of a text, folded: "opciónB_2" has "opcion", "b" and "2"."""
    return [part for word in _WORD.findall(text[:LONGEST_NAME]) for part in _parts(word)]


def first_senses(text: str) -> set[str]:
    """The senses of a text's first word. Most lines need no closer look."""
    word = _WORD.search(text[:LONGEST_NAME])
    return next(map(senses, _parts(word[0])), set()) if word else set()


@lru_cache(16384)
def _parts(written: str) -> tuple[str, ...]:
    spaced = _CAMEL_CASE.sub(" ", written)
    found = (spaced.lower() if spaced.isascii() else fold(spaced)).split()
    word = found[0] if len(found) == 1 and not senses(found[0]) else ""
    for cut in range(4, len(word)):
        start, end = word[:cut], word[cut:]
        if start in _JOINED and (end in _JOINED or end in _PLACES):
            return start, end
    return tuple(found)


def senses(word: str) -> set[str]:
    singulars = (word.removesuffix("s"), word.removesuffix("es")) if len(word) > 3 else ()
    return next((_SENSES[form] for form in (word, *singulars) if form in _SENSES), set())


def place(label: str) -> int | None:
    """The place of the option with this letter or number, from 0."""
    return _place(label) if len(label) == 1 else None


@lru_cache(256)
def _place(label: str) -> int | None:
    return _PLACES.get(str(int(label)) if label.isdecimal() else fold(label))


@lru_cache(4096)
def name(cell: str) -> Name | None:
    """A line break in a header may be inside its name, or before a note."""
    cell = cell[:LONGEST_NAME].replace("(s)", "")
    if not first_senses(cell) and re.match(r"\W*[^\W\d]{2}", cell):
        return None
    return _name(_NOTE.split(cell)[0]) or _name(_NOTE.split(cell.partition("\n")[0])[0])


def _name(text: str) -> Name | None:
    found = split(text)
    labels = [word for word in found if place(word) is not None or word == "0"]
    known = [senses(word) for word in found if word not in labels]
    meant = next((_NAMES[sense] for sense in _NAMES if any(sense in one for one in known)), None)
    if not all(known):  # As in "example_en" and "Distractor principal".
        return meant if known[0] and len(found) < 4 and meant in {Name.ASIDE, Name.WRONG} else None
    if labels and (meant in {Name.ANSWER, Name.OPTIONS} or not known):
        return Name.OPTION if len(labels) == 1 or labels[0] == "a" else None
    return None if labels and meant in {Name.QUESTION, Name.TERM, Name.MEANING} else meant
