"""Builds a game's `Kind` from its stored columns."""

from functools import lru_cache
from typing import Any, Final

from game.core.tactics.rules import hand_of
from game.kinds.questions.kind import Questions
from game.kinds.tactics.kind import Tactics
from game.models import GameKind
from game.play.kinds import PLAIN, Kind
from game.questions.models import DECKS_CACHED, questions_of
from game.questions.options import Quiz

COLUMNS: Final = ("kind", "deck", "seed", "dealt", "robots", "players__earlier_progress")


def kind_in(rows: list[dict[str, Any]]) -> Kind:
    """`rows` is a game's row, joined with those of its players."""
    game = rows[0]
    if game["kind"] == GameKind.QUESTIONS:
        earlier = {row["players__seat"]: row["players__earlier_progress"] for row in rows}
        return Questions(_quiz(game["deck"]), game["seed"], earlier)
    if game["kind"] == GameKind.TACTICS:
        return Tactics(tuple(map(hand_of, game["dealt"] or ())), game["robots"])
    return PLAIN


@lru_cache(DECKS_CACHED)
def _quiz(digest: str) -> Quiz:
    return Quiz(questions_of(digest))
