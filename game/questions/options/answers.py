"""What sort of thing an answer is, and what it may mean."""

import re
import unicodedata
from collections.abc import Iterator
from enum import Enum, auto
from fractions import Fraction
from typing import Final

# Two answers that share a meaning could both be right. A meaning is some words, or a number.
Meaning = str | Fraction

_TYPOGRAPHY: Final = str.maketrans(
    dict.fromkeys("`\u00b4\u2018\u2019", "'")
    | dict.fromkeys("\u2010\u2013\u2212", "-")
    | {"\N{FRACTION SLASH}": "/", "\N{VARIATION SELECTOR-16}": None}
)
_WORD: Final = re.compile(r"[^\W\d_]{2}")
_STARTS_AS_NUMBER: Final = re.compile(r"\W{0,2}\d")
_VULGAR_FRACTION: Final = re.compile("[¼-¾⅐-⅞]")
_AMOUNT: Final = re.compile(
    r"""
    (?:[a-z]\ ?=\ ?)? [$€£]?\ ? (?P<minus>-?)\+?
    (?: (?:(?P<whole>\d+)\ )? (?P<above>\d+)\ ?/\ ?(?P<below>0*[1-9]\d*)
      | (?P<digits>[.,]?\d+(?:[.,\ ]\d+)*)
    )
    (?P<unit>\D*)
    """,
    re.VERBOSE | re.ASCII,
)
_REMARK: Final = re.compile(r"\([^()\d]*\)")
_GENDER_ENDING: Final = re.compile(r"(?<=\w{3})(?:/|, ?)-?(?:[aoe]s?|ra)\b")
_BETWEEN_SYNONYMS: Final = re.compile(r"[,;|]| (?:/|or|o) ")
_ARTICLE: Final = re.compile(r"^(?:the|an?|to|el|la|l[ao]s|una?|el/la) (?=\w)")


class Sort(Enum):
    WORDS = auto()
    NUMBER = auto()  # Also an amount, a time or a formula.
    SIGN = auto()  # Such as ">" or an emoji.


def plain(text: str) -> str:
    """Ignore case and typography. Accents stay, because "sí" and "si" are different words."""
    text = _VULGAR_FRACTION.sub(lambda one: f" {unicodedata.normalize('NFKC', one[0])}", text)
    text = " ".join(unicodedata.normalize("NFC", text.casefold()).translate(_TYPOGRAPHY).split())
    return text.rstrip(".") or text


def sort_of(text: str) -> Sort:
    """`text` must be `plain`, here and below."""
    if not any(map(str.isalnum, text)):
        return Sort.SIGN
    has_digit = any(map(str.isdigit, text))
    is_number = _STARTS_AS_NUMBER.match(text) or (has_digit and not _WORD.search(text))
    return Sort.NUMBER if is_number else Sort.WORDS


def meanings(text: str) -> frozenset[Meaning]:
    """The text itself, with each number that it may stand for or each synonym that it lists."""
    return frozenset([text, *(_values(text) if sort_of(text) is Sort.NUMBER else synonyms(text))])


def synonyms(text: str) -> Iterator[str]:
    """Yield "pretty" and "cute" for "pretty, cute", and "run" for "to run (fast)"."""
    for part in _BETWEEN_SYNONYMS.split(_GENDER_ENDING.sub("", _REMARK.sub("", text))):
        phrase = _ARTICLE.sub("", part.strip(" ¡!¿?"))
        sides = phrase.split("/")
        # The slash of "big/large" separates synonyms, and that of "he/she eats" does not.
        are_synonyms = len({side.count(" ") for side in sides}) == 1
        yield from filter(None, sides if are_synonyms else [phrase])


def _values(text: str) -> set[Fraction]:
    amount = _AMOUNT.fullmatch(text)
    if not amount:
        return set()
    if digits := amount["digits"]:
        *groups, last = re.split("[., ]", digits)
        whole = Fraction("".join([*groups, last]))
        # "1,500" is one and a half in some countries, and fifteen hundred in others.
        values = {whole / 10 ** len(last)} if groups else {whole}
        if groups and len(last) == 3:
            values.add(whole)
    else:
        values = {int(amount["whole"] or 0) + Fraction(int(amount["above"]), int(amount["below"]))}
    if "%" in amount["unit"]:
        values |= {value / 100 for value in values}
    return {-value for value in values} if amount["minus"] else values
