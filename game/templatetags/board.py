"""Tags that draw any board as SVG."""

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from django import template
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext, override

from game.boards.drawing import layout
from game.boards.drawing.art import art_for
from game.core.board import START, Board
from game.core.shapes import CELL, coordinates
from game.models import DrawnBoard

register = template.Library()

DRAWINGS_KEPT: Final = 256
POSITIONS_KEPT: Final = 32  # Most pages show one of a few starting positions.
SAMPLE_LADDER: Final = Board(side=5, jumps={1: 9})
SAMPLE_SNAKE: Final = Board(side=5, jumps={9: 1})


@register.simple_tag
def board(board: Board, squares: Sequence[int] = (), tokens: Sequence[str] = ()) -> SafeString:
    """Draw the board with its tokens. A page can include it once only, because it has ids."""
    return _with_tokens(board, tuple(squares), tuple(tokens), get_language())


@register.simple_tag
def board_picture(board: Board) -> SafeString:
    """A small picture without ids, numbers or tokens."""
    return _drawn("boards/drawing/picture.svg", board)


@register.simple_tag
def sample_ladder() -> SafeString:
    return _drawn("boards/drawing/sample.svg", SAMPLE_LADDER)


@register.simple_tag
def sample_snake() -> SafeString:
    return _drawn("boards/drawing/sample.svg", SAMPLE_SNAKE)


@register.simple_tag
def jumps_in_words(board: Board) -> SafeString:
    return _jumps_in_words(board, get_language())


@register.simple_tag
def boards_on_desk(browser: str) -> QuerySet[DrawnBoard]:
    return DrawnBoard.objects.drawn_by(browser)


@register.filter
def xy(point: complex) -> str:
    return coordinates(point)


@lru_cache(DRAWINGS_KEPT)
def _drawn(template_name: str, board: Board) -> SafeString:
    """Art has no words, so one rendering serves every language."""
    context = {"art": art_for(board), "side": board.side, "zoom": layout.zoom(board.side)}
    return render_to_string(template_name, context)


@lru_cache(DRAWINGS_KEPT)
def _numbers(side: int) -> SafeString:
    size, corner = layout.lettering(side)
    centres = [layout.centre(square, side) for square in range(START, side * side + 1)]
    to_pad = layout.PAD_NUMBER - centres[START] - corner
    context = {"size": size, "corner": corner, "centres": centres, "to_pad": to_pad}
    return render_to_string("boards/drawing/numbers.svg", context)


@lru_cache(POSITIONS_KEPT)
def _with_tokens(
    board: Board, squares: tuple[int, ...], tokens: tuple[str, ...], language: str
) -> SafeString:
    side = board.side
    huddles = [
        [(int(at.real), int(at.imag), scale) for at, scale in layout.huddle(count, side)]
        for count in range(1, len(layout.HUDDLES) + 1)
    ]
    context = {
        "goal": board.goal,
        "cell": round(CELL * layout.zoom(side)),
        "huddles": json.dumps(huddles, separators=(",", ":")),
        "artwork": _drawn("boards/drawing/artwork.svg", board),
        "tracks": _drawn("boards/drawing/tracks.svg", board),
        "tokens": zip(tokens, squares, layout.token_places(squares, side), strict=False),
        "numbers": _numbers(side),
    }
    with override(language):
        return render_to_string("boards/drawing/board.html", context)


@lru_cache(DRAWINGS_KEPT)
def _jumps_in_words(board: Board, language: str) -> SafeString:
    with override(language):
        groups = [(gettext("Ladders"), board.ladders), (gettext("Snakes"), board.snakes)]
        return render_to_string("boards/drawing/jumps.html", {"groups": groups})
