"""Everything that is painted on a board. The same board always gets the same art."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import Final, NamedTuple

from game.core.board import Board
from game.core.shapes import (
    CELL,
    Ladder,
    Snake,
    anchor,
    centre,
    coordinates,
    curve,
    ladder,
    line,
    snake,
    spine,
)
from game.core.solver import solver
from game.drawing.layout import zoom
from game.drawing.routes import along_ladder, route_snakes

BOARDS_KEPT: Final = 128
SKINS: Final = 10  # board.css has this many colours, and as many patterns.
ARROW_OFFSET: Final = 22j
ROOM: Final = 50  # What a face or an arrow needs round it.

# With more than this length of jumps for each square, in squares, they are drawn slim.
CROWDED: Final = 0.9
SLIM: Final = 0.62


class PaintedLadder(NamedTuple):
    shape: Ladder
    track: str  # What a token follows, in the units of the whole picture.


class PaintedSnake(NamedTuple):
    shape: Snake
    track: str
    back: str  # The part of the centre line where the body is wide enough for spots.
    skin: int
    pattern: int
    face_crossed: bool  # By a later snake, so that it must be painted again on top.


class Art(NamedTuple):
    """Drawn on squares 100 units wide, to be enlarged by the board's `layout.zoom`."""

    dark_squares: str
    arrows: str
    goal: complex
    ladders: tuple[PaintedLadder, ...]
    snakes: tuple[PaintedSnake, ...]
    crowded: bool


@lru_cache(BOARDS_KEPT)
def art_for(board: Board) -> Art:
    return solver.run(_paint, board)


def _paint(board: Board) -> Art:
    side, goal = board.side, centre(board.goal, board.side)
    crowded = sum(_length(pair, side) for pair in board.pairs) > CROWDED * CELL * board.goal
    girth = SLIM if crowded else 1
    routes = route_snakes(board)
    bodies = {head: [point for point, _ in spine(guides)] for head, guides in routes.items()}
    looks = dict(zip(routes, _looks(routes), strict=True))
    rungs = [point for pair in board.ladders.items() for point in along_ladder(*pair, side)]
    taken = [goal, *rungs, *(guides[-1] for guides in routes.values()), *chain(*bodies.values())]

    # The longest go underneath, where being crossed hides least of them.
    ladders, snakes = [], []
    for start, end in sorted(board.pairs, key=lambda pair: -_length(pair, side)):
        if end > start:
            ends = anchor(start, side), anchor(end, side)
            track = line(point * zoom(side) for point in ends)
            ladders.append(PaintedLadder(ladder(start, end, *ends, girth), track))
        else:
            guides, body = routes[start], bodies.pop(start)
            snakes.append(
                PaintedSnake(
                    snake(start, end, guides, girth),
                    curve([guide * zoom(side) for guide in guides]),
                    line(body[: len(body) * 3 // 4 + 1]),
                    *looks[start],
                    face_crossed=not _is_clear(guides[0], chain(*bodies.values())),
                )
            )
    arrows = "".join(_arrows(side, taken))
    return Art(_dark_squares(side), arrows, goal, tuple(ladders), tuple(snakes), crowded)


def _length(pair: tuple[int, int], side: int) -> float:
    return abs(centre(pair[0], side) - centre(pair[1], side))


def _is_clear(place: complex, taken: Iterable[complex]) -> bool:
    return all(abs(place - point) > ROOM for point in taken)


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


def _arrows(side: int, taken: list[complex]) -> Iterator[str]:
    """One in each row, on the first of its squares that the art leaves clear."""
    for row in range(side):
        way = -1 if row % 2 else 1
        places = [centre(row * side + 1 + along, side) + ARROW_OFFSET for along in range(side)]
        clear = (at for at in places if _is_clear(at, taken))
        tip = next(clear, places[0]) + way * 16
        yield f"M{coordinates(tip)}h{-way * 32}m{way * 21}-11 {way * 11} 11 {-way * 11} 11"
