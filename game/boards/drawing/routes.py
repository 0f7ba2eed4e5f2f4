"""Bends each snake so that it passes round its neighbours instead of across them.

Every curve has a cost, which grows with its length, with what it covers and with how ugly it is.
Each snake takes the cheapest of a fixed set of curves, and then nudges its guides to lower the cost
further. Obstacles are kept on a coarse grid, so a curve is as quick to judge on a crowded board as
on an empty one.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import pairwise, product
from math import pi, sin
from typing import Final

from game.core.board import Board
from game.core.shapes import ART_OFFSET, CELL, anchor, spine, swaying, unit

Guides = list[complex]
GridCell = tuple[int, int]

GRID_STEP: Final = 16  # The width of a cell of the grid of obstacles.
PASSES: Final = 2  # In the second pass, the snakes that were routed first can avoid the later ones.

# The candidate curves. A bow bends a whole snake like a C, and a twist bends it like an S.
BEND_SPACING: Final = 70  # The distance from one bend of a short snake to the next.
MAX_WAVE_HEIGHT: Final = 42
BOWS: Final = (0, 0.25, -0.25, 0.5, -0.5, 0.75, -0.75, 1, -1)  # As fractions of the widest bow.
TWISTS: Final = (0, 0.3, -0.3)
MAX_BOW: Final = 150

# A nudge moves one guide sideways. It is kept only if it lowers the cost by `MIN_NUDGE_GAIN`.
NUDGE_DISTANCE: Final = 18
NUDGE_ROUNDS: Final = 3
MIN_NUDGE_GAIN: Final = 70

CLEARANCE: Final = 42  # Two jumps touch if their centre lines are closer than this.
NUMBER_OFFSET: Final = complex(-24, -30)  # From the centre of a square to its number.
CHIN_OFFSET: Final = 24j  # This point below a snake's head is kept clear, so that its neck shows.
MIN_TURN: Final = 1.15  # In radians. A snake should turn this far to the left, and to the right.
MARGIN: Final = 24  # The least distance from a centre line to the frame.
MIN_BEND_RADIUS: Final = 33  # In a much tighter bend, a body would fold over itself.

# Each unit of a snake's length costs 1, and this much more where it lies on one of these.
ON_A_JUMP: Final = 6
ON_AN_END: Final = 14
OFF_THE_BOARD: Final = 1000

# The weights of the penalties for an ugly shape.
SHARP_BEND: Final = 2000
TOO_STRAIGHT: Final = 500
NECK_RISING: Final = 200


def route_snakes(board: Board) -> dict[int, Guides]:
    """The guides of each snake's curve, by the square of its head."""
    side = board.side
    obstacles = _fixed_obstacles(board)
    ends = {head: (anchor(head, side), anchor(tail, side)) for head, tail in board.snakes.items()}
    shortest_first = sorted(ends, key=lambda head: abs(ends[head][0] - ends[head][1]))
    cost = partial(_cost, obstacles=obstacles, side=side)
    routes: dict[int, Guides] = {}
    bodies: dict[int, dict[GridCell, int]] = {}
    for head in shortest_first * PASSES:
        obstacles.subtract(bodies.get(head, {}))
        curves = _candidate_curves(*ends[head], first_bend=1 if head % 2 else -1)
        routes[head] = _nudged(min(curves, key=cost), cost)
        bodies[head] = _cells_near((point for point, _ in spine(routes[head])), ON_A_JUMP)
        obstacles.update(bodies[head])
    return dict(sorted(routes.items()))


def along_ladder(start: int, end: int, side: int) -> list[complex]:
    """Points along a ladder's centre line, about one grid cell apart."""
    foot, top = anchor(start, side), anchor(end, side)
    steps = round(abs(top - foot) / GRID_STEP)
    return [foot + (top - foot) * step / steps for step in range(steps + 1)]


def _fixed_obstacles(board: Board) -> Counter[GridCell]:
    """The cost of each grid cell near what cannot move: ladders, the goal and every jump's ends."""
    side = board.side
    obstacles: Counter[GridCell] = Counter()
    for start, end in board.ladders.items():
        obstacles.update(_cells_near(along_ladder(start, end, side), ON_A_JUMP))
    ends = (anchor(square, side) for square in (*board.jumps, *board.jumps.values(), board.goal))
    chins = (anchor(head, side) + CHIN_OFFSET for head in board.snakes)
    obstacles.update(_cells_near([*ends, *chins], ON_AN_END, reach=54))
    return obstacles


def _candidate_curves(head: complex, tail: complex, first_bend: int) -> Iterator[Guides]:
    """Wavy curves from head to tail: one for each bow, twist and direction of the first bend."""
    length = abs(tail - head)
    bends = max(2, round((length / BEND_SPACING) ** 0.88))
    places = [bend / (bends + 1) for bend in range(1, bends + 1)]
    wave = min(MAX_WAVE_HEIGHT, 0.7 * length / (bends + 1))
    widest = min(MAX_BOW, length / 2)
    for bow, twist, way in product(BOWS, TWISTS, (first_bend, -first_bend)):
        sways = [
            widest * (bow * sin(pi * place) + twist * sin(2 * pi * place))
            + way * wave * (-1) ** bend * (1 - abs(bow) / 3)
            for bend, place in enumerate(places)
        ]
        yield swaying(head, tail, sways)


def _nudged(guides: Guides, cost: Callable[[Guides], float]) -> Guides:
    """Moves single guides sideways. Small gains are ignored, so that the wave stays regular."""
    sideways = unit(guides[-1] - guides[0]) * 1j * NUDGE_DISTANCE
    to_beat = cost(guides) - MIN_NUDGE_GAIN
    for _, index, way in product(range(NUDGE_ROUNDS), range(1, len(guides) - 1), (1, -1)):
        moved = [*guides[:index], guides[index] + way * sideways, *guides[index + 1 :]]
        if (moved_cost := cost(moved)) < to_beat:
            guides, to_beat = moved, moved_cost - MIN_NUDGE_GAIN
    return guides


def _cost(guides: Guides, obstacles: Counter[GridCell], side: int) -> float:
    """How bad a curve is, on this board. Lower is better."""
    points = spine(guides)
    far_edge = side * CELL - MARGIN
    tail_number = guides[-1] - ART_OFFSET + NUMBER_OFFSET  # It would hide a thin tail.
    cost = left = right = 0.0
    for (point, heading), (following, next_heading) in pairwise([*points, (guides[-1], 0j)]):
        step = abs(following - point)
        turn = (next_heading / heading).imag
        left, right = left + max(0, -turn), right + max(0, turn)
        cost += step + SHARP_BEND * max(0, abs(turn) * MIN_BEND_RADIUS / step - 1) ** 2
        if not (MARGIN < point.real < far_edge and MARGIN < point.imag < far_edge):
            cost += step * OFF_THE_BOARD
        # A snake's own ends are among the obstacles, so the points near them are not charged.
        if min(abs(point - guides[0]), abs(point - guides[-1])) > CLEARANCE:
            cost += step * obstacles.get(_grid_cell(point), 0)
        if abs(point - tail_number) < CLEARANCE / 2:
            cost += step * ON_A_JUMP
    # A curve that bends only one way does not look like a snake.
    missing_turn = max(0, MIN_TURN - min(left, right))
    neck_rises = max(0, -points[0][1].imag)
    return cost + TOO_STRAIGHT * missing_turn + NECK_RISING * neck_rises


def _cells_near(
    points: Iterable[complex], cost: int, reach: int = CLEARANCE
) -> dict[GridCell, int]:
    """Gives this cost to every grid cell within reach of any of the points."""
    span = range(-(reach // GRID_STEP), reach // GRID_STEP + 1)
    disc = [(x, y) for x in span for y in span if abs(complex(x, y)) * GRID_STEP <= reach]
    return {(x + dx, y + dy): cost for x, y in map(_grid_cell, points) for dx, dy in disc}


def _grid_cell(point: complex) -> GridCell:
    return int(point.real // GRID_STEP), int(point.imag // GRID_STEP)
