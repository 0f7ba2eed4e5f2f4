"""What the admin panel's searches have in common."""

import re
from typing import Final

from django.db.models import Q

from game.common import codes
from game.common.names import fold

# Each word costs one scan of a table, so the words past this many are searched as one phrase.
MOST_WORDS: Final = 12

_START_OF_CODE: Final = re.compile(f"[{codes.ALPHABET}]{{4,{codes.LENGTH}}}")
_BEFORE_CODE: Final = re.compile(r"/(?:G|SEAT|B)/")


def code_in(text: str) -> Q:
    """Match a whole code, or at least its first four characters. Otherwise the `Q` is empty."""
    if code := codes.read_code(text):
        return Q(code=code)
    plain = fold(text[: codes.LONGEST_TEXT]).upper()
    start = re.sub(r"[\W_]", "", _BEFORE_CODE.split(plain)[-1])
    return Q(code__startswith=start) if _START_OF_CODE.fullmatch(start) else Q()
