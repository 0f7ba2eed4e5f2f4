"""Finding games by what a player can tell the host: some names, a link or a piece of a code."""

import re
from typing import Final

from django.db.models import Q

from game import codes
from game.models import Player
from game.names import fold

# Each word costs one scan of the players, so the words past this many are searched as one phrase.
MOST_WORDS: Final = 12
JOINING_WORDS: Final = frozenset({"and", "y", "e", "vs", "vs.", "contra", "&", "+", "-"})

_START_OF_CODE: Final = re.compile(f"[{codes.ALPHABET}]{{4,{codes.LENGTH}}}")
_BEFORE_CODE: Final = re.compile(r"/(?:G|SEAT|B)/")


def matching(text: str) -> Q:
    """Match a game by its code, or if every word is in a player's name or starts its code."""
    text = text[: codes.LONGEST_TEXT]
    folded = fold(text)[: codes.LONGEST_TEXT]
    words = re.sub("[,·]", " ", folded).strip().split(maxsplit=MOST_WORDS)
    every_word = Q()
    for word in set(words) - JOINING_WORDS or words or [text]:
        named = Player.objects.filter(search_name__contains=word).values("game")
        every_word &= Q(pk__in=named) | code_in(word)
    return every_word | code_in(text) if len(words) > 1 else every_word


def code_in(text: str) -> Q:
    """Match a whole code, or at least its first four characters. Otherwise the `Q` is empty."""
    if code := codes.read_code(text):
        return Q(code=code)
    plain = fold(text[: codes.LONGEST_TEXT]).upper()
    start = re.sub(r"[\W_]", "", _BEFORE_CODE.split(plain)[-1])
    return Q(code__startswith=start) if _START_OF_CODE.fullmatch(start) else Q()
