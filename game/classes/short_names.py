"""Cutting names to fit the wall, without cutting off what tells two pupils apart."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Final

ALWAYS_SHOWN: Final = 4  # The narrowest table has room for this many letters.
FIRST_JOINED_SCRIPT: Final = "\u0590"  # From here on, letters may change shape if they are parted.


def split(name: str, others: Sequence[str]) -> tuple[str, str]:
    """Return the start of a name, which may be cut short, and the end that makes it theirs."""
    shared = max((_shared_length(name, other) for other in others if other != name), default=0)
    if shared < ALWAYS_SHOWN:
        return name, ""
    cut = name.rfind(" ", 0, shared + 1) + 1
    if not cut and name[0] < FIRST_JOINED_SCRIPT:
        cut = shared
    return (name[:cut], name[cut:]) if cut else (name, "")


def _shared_length(name: str, other: str) -> int:
    pairs = zip(name, other, strict=False)
    return len(list(takewhile(lambda pair: pair[0].lower() == pair[1].lower(), pairs)))
