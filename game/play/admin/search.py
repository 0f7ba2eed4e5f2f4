"""Finding games by what a player can tell the host: some names, a link or a piece of a code."""

import re
from typing import Final

from django.db.models import Q

from game.common import codes
from game.common.admin.search import MOST_WORDS, code_in
from game.common.names import fold
from game.models import Player

JOINING_WORDS: Final = frozenset({"and", "y", "e", "vs", "vs.", "contra", "&", "+", "-"})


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
