"""Players' names, as people type and paste them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Final

MOST_MARKS: Final = 4  # On one letter. Real scripts need no more, and more overprint other rows.
TOLD_APART_BY: Final = 6  # The letters that a narrow card still shows.

# Letters and symbols that draw nothing.
_BLANKS: Final = "\u115f\u1160\u2800\u3164\uffa0"
_ZERO_WIDTH_SPACES: Final = "\u200b\ufeff"
# Contact lists and chat apps put direction marks around a name, or around each of its words.
_DIRECTION_MARK: Final = "[\u061c\u200e\u200f\u202a-\u202d\u2066-\u2069]"
_MARK_AROUND_WORD: Final = re.compile(rf"(?<!\w){_DIRECTION_MARK}|{_DIRECTION_MARK}(?!\w)")
_LIKE_NO_NAME: Final = re.compile(r"(player|jugador) \d")


def tidy(name: str) -> str:
    """Without what nobody meant to type. A name that draws nothing is no name."""
    name = _MARK_AROUND_WORD.sub("", name)
    name = name.strip(_ZERO_WIDTH_SPACES + _BLANKS + "".join(filter(str.isspace, name)))
    if all(_draws_nothing(character) for character in name):
        return ""
    kept, marks = [], 0
    for character in name:
        category = unicodedata.category(character)
        marks = marks + 1 if category[0] == "M" else marks if category == "Cf" else 0
        if marks <= MOST_MARKS:
            kept.append(character)
    return "".join(kept)


def fold(text: str) -> str:
    """For comparing: without case or accents, however they were composed."""
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    return "".join(one for one in letters if unicodedata.category(one) not in {"Mn", "Cf"})


def look_alikes(names: Sequence[str]) -> list[bool]:
    """For each name at a table, whether it could be taken for another player's."""
    folded = [fold(name) for name in names]
    starts = Counter(name[:TOLD_APART_BY] for name in folded if name)
    return [
        starts[name[:TOLD_APART_BY]] > 1 or bool(_LIKE_NO_NAME.fullmatch(name)) for name in folded
    ]


def _draws_nothing(character: str) -> bool:
    return character in _BLANKS or unicodedata.category(character) in {"Cf", "Zs", "Mn", "Me"}
