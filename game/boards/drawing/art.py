"""Everything that is painted on a board. The same board always gets the same art."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import Final, NamedTuple

from game.boards.drawing.layout import zoom
from game.boards.drawing.routes import along_ladder, route_snakes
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

BOARDS_KEPT: Final = 128  # The size of the cache.
SKINS: Final = 10  # A skin is a snake's colours. board.css has this many, and as many patterns.
ARROW_OFFSET: Final = 22j  # A row's arrow is this far below the centre of its square.
CLEAR_RADIUS: Final = 50  # A face or an arrow counts as covered if other art comes this near.

# A board is crowded if its jumps' total length, in square widths, is more than this fraction of its
# number of squares. Its snakes and ladders are then drawn at `SLIM` times their usual width.
CROWDED: Final = 0.9
SLIM: Final = 0.62


class PaintedLadder(NamedTuple):
    shape: Ladder
    track: str  # The SVG path that a token follows, in the units of the whole picture.


class PaintedSnake(NamedTuple):
    shape: Snake
    track: str
    back: str  # The part of the centre line where the body is wide enough for spots.
    skin: int
    pattern: int
    face_crossed: bool  # A later snake covers the face, so the face is painted again on top.


class Art(NamedTuple):
    """A board's art, on squares 100 units wide. The template enlarges it by `layout.zoom`."""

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
    looks = dict(zip(routes, _skins_and_patterns(routes), strict=True))
    rungs = [point for pair in board.ladders.items() for point in along_ladder(*pair, side)]
    occupied = [goal, *rungs, *(guides[-1] for guides in routes.values()), *chain(*bodies.values())]

    # The longest jumps are painted first, underneath, because a crossing hides less of a long one.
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
    arrows = "".join(_arrows(side, occupied))
    return Art(_dark_squares(side), arrows, goal, tuple(ladders), tuple(snakes), crowded)


def _length(pair: tuple[int, int], side: int) -> float:
    return abs(centre(pair[0], side) - centre(pair[1], side))


def _is_clear(place: complex, occupied: Iterable[complex]) -> bool:
    return all(abs(place - point) > CLEAR_RADIUS for point in occupied)


def _skins_and_patterns(heads: Iterable[int]) -> Iterator[tuple[int, int]]:
    """A different pair of a skin and a pattern for each snake.

    A snake's skin follows from the square of its head, unless other snakes have taken that skin.
    So adding or removing a snake in the editor changes the look of few others.
    """
    times_used: Counter[int] = Counter()
    for head in heads:
        skin = min(((head + step) % SKINS for step in range(SKINS)), key=times_used.__getitem__)
        yield skin, (skin + 3 * times_used[skin]) % SKINS
        times_used[skin] += 1


def _dark_squares(side: int) -> str:
    """One SVG path of crossing stripes, which the even-odd fill rule turns into a chessboard."""
    width = side * CELL
    return "".join(
        f"M{edge} 0h{CELL}v{width}h-{CELL}zM0 {edge}v{CELL}h{width}v-{CELL}z"
        for edge in range(CELL, width, 2 * CELL)
    )


def _arrows(side: int, occupied: list[complex]) -> Iterator[str]:
    """An arrow that shows each row's direction, on its first square that the art leaves clear."""
    for row in range(side):
        direction = -1 if row % 2 else 1
        places = [centre(row * side + 1 + along, side) + ARROW_OFFSET for along in range(side)]
        clear = (at for at in places if _is_clear(at, occupied))
        tip = next(clear, places[0]) + direction * 16
        shaft = f"M{coordinates(tip)}h{-direction * 32}"
        yield f"{shaft}m{direction * 21}-11 {direction * 11} 11 {-direction * 11} 11"
