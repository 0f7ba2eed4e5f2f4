"""Showing a value as Excel's common number formats do. For any other format the result is None."""

import re
from datetime import time
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from typing import Final

LARGEST: Final = 1e15  # Past this, Excel has lost some of the digits that were typed.
LONGEST_FORMAT: Final = 100

# Text around the digits: quoted, escaped, a currency, a colour, padding, or a plain symbol.
_LITERAL: Final = r'"([^"]*)"|\\(.)|\[\$([^\]-]*)(?:-\w+)?\]|\[[A-Za-z]+\]|[_*].|([-+() $€£¥%])'
_LITERALS: Final = re.compile(_LITERAL)
_DIGITS: Final = r"(?i:general)|@|(?P<whole>[#,]*0+|[#,]*#)(?:\.(?P<places>0*#*))?"
_FORMAT: Final = re.compile(
    rf"(?P<before>(?:{_LITERAL})*)(?:{_DIGITS})(?P<after>(?:{_LITERAL})*)",
)
_FRACTION: Final = re.compile(r'(?P<mixed>#(?:\\? |" "))?\?+/(?P<digits>\?{1,3})')
_TIME: Final = re.compile(r"(h?h):mm(:ss)?( am/pm)?")


def format_number(value: float, code: str, decimal_mark: str) -> str | None:
    if not abs(value) < LARGEST or len(code) > LONGEST_FORMAT:
        return None
    sections = code.split(";")  # For positive numbers, negative ones, and zero.
    has_own_sign = value < 0 and len(sections) > 1 and sections[1] != "@"
    section = sections[1] if has_own_sign else sections[0]
    sign = "-" if value < 0 and not has_own_sign else ""
    if fraction := _FRACTION.fullmatch(section):
        return sign + _fraction(abs(value), len(fraction["digits"]), bool(fraction["mixed"]))
    parts = _FORMAT.fullmatch(section)
    if parts is None:
        return None
    number = Decimal(f"{abs(value):.15g}")
    around = [*_LITERALS.finditer(parts["before"]), *_LITERALS.finditer(parts["after"])]
    if any(literal[0] == "%" for literal in around):
        number *= 100
    digits = _digits(number, parts["whole"], parts["places"] or "")
    if decimal_mark == ",":
        digits = digits.translate(str.maketrans(".,", ",."))
    return f"{sign}{_text(parts['before'])}{digits}{_text(parts['after'])}".strip()


def format_time(moment: time, code: str) -> str | None:
    parts = _TIME.fullmatch(re.sub(r"\\|\[\$-\w+\]|;@", "", code.lower()))
    if parts is None:
        return None
    hours, seconds, twelve_hours = parts.groups()
    hour = (moment.hour % 12 or 12) if twelve_hours else moment.hour
    shown = f"{hour:0{len(hours)}}:{moment:%M}" + (f":{moment:%S}" if seconds else "")
    return shown + ((" AM" if moment.hour < 12 else " PM") if twelve_hours else "")


def _digits(number: Decimal, whole: str | None, places: str) -> str:
    if whole is None:  # The general format shows ten significant digits of a fraction.
        return f"{number if number == int(number) else Decimal(f'{float(number):.10g}'):f}"
    rounded = number.quantize(Decimal(10) ** -len(places), ROUND_HALF_UP)
    integer, _, decimals = f"{rounded:{',' if ',' in whole else ''}f}".partition(".")
    decimals = decimals.rstrip("0").ljust(places.count("0"), "0")
    return integer.zfill(whole.count("0")) + (f".{decimals}" if decimals else "")


def _fraction(value: float, digits: int, mixed: bool) -> str:
    fraction = Fraction(value).limit_denominator(10**digits - 1)
    whole, part = divmod(fraction, 1)
    return f"{whole} {part}" if mixed and whole and part else str(fraction)


def _text(literals: str) -> str:
    return _LITERALS.sub(lambda literal: "".join(filter(None, literal.groups())), literals)
