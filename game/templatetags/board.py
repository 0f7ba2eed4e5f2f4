"""`{% board %}` draws the board as SVG, from the one definition and the one geometry."""

from functools import cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from game.core import geometry
from game.core.board import GOAL, LADDERS, SNAKES, START
from game.core.rules import SEATS, State

register = template.Library()


@register.inclusion_tag("board/board.svg")
def board(state: State | None = None) -> dict[str, Any]:
    """The board, with tokens where `state` has them."""
    squares = (state or State()).squares
    return {
        "artwork": _artwork(),
        "apart": geometry.TOKENS_APART,
        "tokens": zip(SEATS, squares, geometry.token_places(squares), strict=True),
    }


@register.inclusion_tag("board/jumps.html")
def jumps_in_words() -> dict[str, Any]:
    return {"ladders": LADDERS.items(), "snakes": SNAKES.items()}


@register.filter
def xy(point: complex) -> str:
    return geometry.coordinates(point)


@cache
def _artwork() -> SafeString:
    """All that never changes. It has no words, so one rendering serves every language."""
    context = {
        "squares": [(square, geometry.centre(square)) for square in range(START, GOAL + 1)],
        "start": geometry.centre(START),
        "goal": geometry.centre(GOAL),
        "ladders": map(geometry.ladder, LADDERS),
        "snakes": map(geometry.snake, SNAKES),
    }
    return render_to_string("board/artwork.svg", context)
