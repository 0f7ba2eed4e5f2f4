"""Cleaning and comparing the names that people type or paste."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence
from typing import Final, TypeVar

T = TypeVar("T")

NAME_LENGTH: Final = 40
# No script needs more accents than this on one letter, and more would cover the rows nearby.
MOST_MARKS: Final = 4
VISIBLE_LETTERS: Final = 6  # A narrow player's card shows only this many letters of a name.

# Unicode calls these letters or symbols, but they are invisible.
_BLANKS: Final = "\u115f\u1160\u2800\u3164\uffa0"
_ZERO_WIDTH_SPACES: Final = "\u200b\ufeff"
# Contact lists and chat apps put direction marks around a name, or around each of its words.
_DIRECTION_MARK: Final = "[\u061c\u200e\u200f\u202a-\u202d\u2066-\u2069]"
_MARK_AROUND_WORD: Final = re.compile(rf"(?<!\w){_DIRECTION_MARK}|{_DIRECTION_MARK}(?!\w)")

# What people type for the letters and punctuation that Unicode does not decompose.
_AS_TYPED: Final = str.maketrans(
    dict(zip("øłđðħŧŋ\N{LATIN SMALL LETTER DOTLESS I}", "olddhtni", strict=True))
    | {"æ": "ae", "œ": "oe", "þ": "th"}
    | dict.fromkeys("`\u02bb\u02bc\u2018\u2019", "'")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("\u2010\u2012\u2013\u2014\u2212", "-")
)
# The marks that writers may leave out.
_ACCENTS: Final = re.compile(
    r"""
      (?<=[a-z\u00df-\u02af\u03b1-\u03c9]) [\u0300-\u036f]+   # On Latin and Greek letters
    | (?<=[\u0430\u0435\u0438\u043e\u0443\u044b\u044d-\u044f]) \u0301   # Stress on Russian vowels
    | (?<=\u0435) \u0308                                      # The dots of Russian "yo"
    | [\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7]                 # Hebrew points
    | [\u064b-\u065f\u0670]                                   # Arabic vowel marks and hamza
    """,
    re.VERBOSE,
)
_NOT_SUPERSCRIPTS: Final = re.compile("[^¹²³⁰-ⁿ]+")


def tidy(name: str) -> str:
    """Remove invisible padding and excess accents. A wholly invisible name becomes empty."""
    name = _MARK_AROUND_WORD.sub("", name)
    name = name.strip(_ZERO_WIDTH_SPACES + _BLANKS + "".join(filter(str.isspace, name)))
    if all(_is_invisible(character) for character in name):
        return ""
    kept, marks = [], 0
    for character in name:
        category = unicodedata.category(character)
        if category.startswith("M"):
            marks += 1
        elif category != "Cf":  # An invisible joiner does not start a new letter.
            marks = 0
        if marks <= MOST_MARKS:
            kept.append(character)
    return "".join(kept)


def fold(text: str) -> str:
    """Return text for searching and comparing: without case, accents or typographic variants.

    Marks that make another word or symbol stay, as in Hindi, Japanese and "not equal to".
    `search_name` and `search_title` store the result, so a change here needs a migration.
    """
    text = text.replace("\N{ACUTE ACCENT}", "'")  # Spanish keyboards offer it as an apostrophe.
    text = _decompose(_decompose(text).casefold()).translate(_AS_TYPED)
    text = "".join(one for one in text if not _is_only_formatting(one))
    return unicodedata.normalize("NFC", _ACCENTS.sub("", text))


def is_same_name(one: str, other: str) -> bool:
    """Whether one person might have typed both. Spaces, punctuation and emoji do not matter."""

    def core(name: str) -> str:
        folded = fold(name)
        return "".join(it for it in folded if unicodedata.category(it)[0] in "LMN") or folded

    return core(one) == core(other)


def by_name(things: Iterable[T], name: Callable[[T], str] = str) -> list[T]:
    """Sort as a person would: without case or accents, and with "2 Ana" before "10 Luis"."""

    def key(thing: T) -> list[str | int]:
        parts = re.split(r"(\d+)", fold(name(thing)))
        return [int(part) if part.isdecimal() else part for part in parts]

    return sorted(things, key=key)


def look_alikes(names: Sequence[str], reserved: Container[str] = ()) -> list[bool]:
    """Return, for each name in a game, whether it could be mistaken for another player's.

    `reserved` has the folded names that are shown for players who gave none.
    """
    folded = [fold(name) for name in names]
    starts = Counter(name[:VISIBLE_LETTERS] for name in folded if name)
    return [starts[name[:VISIBLE_LETTERS]] > 1 or name in reserved for name in folded]


def _is_invisible(character: str) -> bool:
    return character in _BLANKS or unicodedata.category(character) in {"Cf", "Zs", "Mn", "Me"}


def _decompose(text: str) -> str:
    """Split accents from letters and undo stylised forms, but do not turn 2³ into 23."""
    return _NOT_SUPERSCRIPTS.sub(lambda run: unicodedata.normalize("NFKD", run[0]), text)


def _is_only_formatting(character: str) -> bool:
    is_variation_selector = "\ufe00" <= character <= "\ufe0f"
    is_flag_tag = "\U000e0020" <= character <= "\U000e007f"
    return is_variation_selector or (unicodedata.category(character) == "Cf" and not is_flag_tag)
