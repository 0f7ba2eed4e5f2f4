"""Everything that is painted on a board. The same board always gets the same art."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Final, NamedTuple

from game.core.board import Board
from game.drawing import shapes
from game.drawing.layout import zoom
from game.drawing.routes import Guides, route_snakes
from game.drawing.shapes import CELL, Ladder, Snake, anchor, centre, coordinates, curve, line

BOARDS_KEPT: Final = 128
SKINS: Final = 10  # board.css has this many colours, and as many patterns.


class PaintedLadder(NamedTuple):
    shape: Ladder
    track: str  # What a token follows, in the units of the whole picture.


class PaintedSnake(NamedTuple):
    shape: Snake
    track: str
    back: str  # The part of the centre line where the body is wide enough for spots.
    skin: int
    pattern: int


class Art(NamedTuple):
    """Drawn on squares 100 units wide, to be enlarged by the board's `layout.zoom`."""

    dark_squares: str
    arrows: str
    goal: complex
    ladders: tuple[PaintedLadder, ...]
    snakes: tuple[PaintedSnake, ...]


@lru_cache(BOARDS_KEPT)
def art_for(board: Board) -> Art:
    side = board.side
    routes = route_snakes(board)
    return Art(
        dark_squares=_dark_squares(side),
        arrows="".join(_arrows(side)),
        goal=centre(board.goal, side),
        ladders=tuple(_ladder(foot, top, side) for foot, top in board.ladders.items()),
        snakes=tuple(
            _snake(head, routes[head], board, *looks)
            for head, looks in zip(routes, _looks(routes), strict=True)
        ),
    )


def _ladder(start: int, end: int, side: int) -> PaintedLadder:
    ends = anchor(start, side), anchor(end, side)
    return PaintedLadder(shapes.ladder(start, end, *ends), line(at * zoom(side) for at in ends))


def _snake(head: int, guides: Guides, board: Board, skin: int, pattern: int) -> PaintedSnake:
    points = [point for point, _ in shapes.spine(guides)]
    return PaintedSnake(
        shape=shapes.snake(head, board.jumps[head], guides),
        track=curve([guide * zoom(board.side) for guide in guides]),
        back=line(points[: len(points) * 3 // 4 + 1]),
        skin=skin,
        pattern=pattern,
    )


def _looks(heads: Iterable[int]) -> Iterator[tuple[int, int]]:
    """No two alike. A look goes with its square if it can, so that editing changes few others."""
    worn: Counter[int] = Counter()
    for head in heads:
        skin = min(((head + step) % SKINS for step in range(SKINS)), key=worn.__getitem__)
        yield skin, (skin + 3 * worn[skin]) % SKINS
        worn[skin] += 1


def _dark_squares(side: int) -> str:
    """Stripes both ways, which the even-odd rule fills as a chequer with light corners."""
    width = side * CELL
    return "".join(
        f"M{edge} 0h{CELL}v{width}h-{CELL}zM0 {edge}v{CELL}h{width}v-{CELL}z"
        for edge in range(CELL, width, 2 * CELL)
    )


def _arrows(side: int) -> Iterator[str]:
    """One where each row begins, and one where it turns up into the next."""
    for row in range(side):
        way = -1 if row % 2 else 1
        tip = centre(row * side + 1, side) + complex(way * 62, 32)
        yield f"M{coordinates(tip)}h{-way * 24}m{way * 15}-9 {way * 9} 9 {-way * 9} 9"
        if row < side - 1:
            tip = centre((row + 1) * side, side) + complex(34, -62)
            yield f"M{coordinates(tip)}v24m-9-15 9-9 9 9"
