"""Whether a typed answer is right. It is plain Python, with no Django."""

import operator
import re
import unicodedata
from fractions import Fraction
from itertools import filterfalse
from typing import Final

from game.questions.options import Card
from game.questions.options.answers import plain

_TYPOGRAPHY: Final = str.maketrans(
    dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\N{IDEOGRAPHIC FULL STOP}\N{DEVANAGARI DANDA}", ".")
    | {
        "\N{MODIFIER LETTER APOSTROPHE}": "'",
        "\N{ARABIC DECIMAL SEPARATOR}": ".",
        "\N{ARABIC THOUSANDS SEPARATOR}": " ",
    }
)
_NUMBER: Final = re.compile(r"((?:\d+ )?\d+/0*[1-9]\d*|(?:(?<!\w)[.,])?\d+(?:[.,]\d+)*)")
# The only space that means something is the one that tells 1 1/2 from 11/2.
_IDLE_SPACE: Final = re.compile(r"(?<!\d) | (?!\d+ ?/)")
_IN_THOUSANDS: Final = re.compile(r"[1-9]\d{0,2}([.,])(?:\d{2,3}\1)*\d{3}")
_DECIMAL_POINT: Final = re.compile(r"(?<=\d)[.,](?=(?:\d{1,2}|\d{4,})\b)|(?<=\b0)[.,](?=\d)")
_LIST: Final = re.compile(r"\d, \d")  # Its commas are not decimal ones.
_TIME: Final = re.compile(r"0?(\d{1,2}):(\d\d)")


def is_right(typed: str, card: Card) -> bool:
    """Case, spaces, a final full stop and the way that a number is written make no difference."""
    given = _tidy(typed)
    if any(given == _tidy(right) and _sharp_s(typed) == _sharp_s(right) for right in card.right):
        return True
    # "Simplify 2/4" is not answered by 2/4, nor "Which is written correctly?" by a wrong option.
    if given in map(_tidy, card.options):
        return False
    question = plain(card.text)
    points, is_copied = set(_DECIMAL_POINT.findall(question)), _repeats(given, question)
    return any(
        _is_same_time(given, right) or _has_same_numbers(given, right, points, is_copied)
        for right in map(_tidy, filterfalse(_LIST.search, card.right))
    )


def _repeats(given: str, question: str) -> bool:
    """Whether it is one of the question's numbers, or its only one in another form."""
    numbers = _NUMBER.findall(question)
    if len(numbers) == 1 and _NUMBER.fullmatch(given):
        return bool(_values(given) & _values(numbers[0]))
    return given in numbers


def _tidy(text: str) -> str:
    """Phones add invisible characters, and each script has digits of its own."""
    visible = (one for one in text if unicodedata.category(one) != "Cf")
    text = "".join(str(unicodedata.decimal(one, one)) for one in visible)
    return _IDLE_SPACE.sub("", plain(text.translate(_TYPOGRAPHY)))


def _sharp_s(text: str) -> int:
    """Ignoring case turns this letter into "ss", which is another spelling."""
    return text.lower().count("ß")


def _is_same_time(given: str, right: str) -> bool:
    if not (time := _TIME.fullmatch(right)):
        return False
    hour, minutes = time.groups()
    rest = "(?:[:.,h]00|h)?" if minutes == "00" else f"[:.,h]{minutes}"
    return bool(re.fullmatch(f"0?{hour}{rest}", given))


def _has_same_numbers(given: str, right: str, points: set[str], is_copied: bool) -> bool:
    """Whether they differ only in how their numbers are written, as "0,50 m" and ".5m" do.

    `points` are the question's decimal points. An answer that was copied from the question gets no
    benefit of the doubt, because the task was probably to change its form.
    """
    ours, theirs = (_NUMBER.split(text.removeprefix("+")) for text in (given, right))
    if ours[::2] != theirs[::2] or ":" in right or (is_copied and "/" in given + right):
        return False
    agree = operator.eq if is_copied else operator.and_
    return all(
        agree(_typed_values(one, points), _meant_values(other, points))
        for one, other in zip(ours[1::2], theirs[1::2], strict=True)
    )


def _typed_values(number: str, points: set[str]) -> set[Fraction]:
    """A child may mean one and a half by "1,500", but writes 1 as "1,000" only among decimals."""
    return _values(number, may_be_decimal=bool(points) or not number.endswith("000"))


def _meant_values(number: str, points: set[str]) -> set[Fraction]:
    """A teacher keeps to one decimal point, and seldom ends a decimal with a zero."""
    if not points:
        return _values(number, may_be_decimal=not number.endswith("0"))
    has_point = not points.isdisjoint(number)
    return _values(number, may_be_decimal=has_point, may_be_thousands=not has_point)


def _values(
    number: str, *, may_be_decimal: bool = True, may_be_thousands: bool = True
) -> set[Fraction]:
    if "/" in number:
        return {sum(map(Fraction, number.split()), Fraction())}
    *groups, last = re.split("[.,]", number)
    digits = Fraction("".join([*groups, last]))
    decimal = digits / 10 ** len(last) if groups else digits
    if _IN_THOUSANDS.fullmatch(number):
        if len(groups) > 1:
            return {digits}
        readings = {digits: may_be_thousands, decimal: may_be_decimal}
        return {value for value, is_possible in readings.items() if is_possible}
    is_number = len(groups) <= 1 or _IN_THOUSANDS.fullmatch(number[: -len(last) - 1])
    return {decimal} if is_number else set()
