"""Bends each snake so that it passes round its neighbours instead of across them.

A snake tries a fixed set of curves, and takes the one that lies on least. What lies where is
kept on a coarse grid, so the work grows only with the snakes' total length.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from math import pi, sin
from typing import Final

from game.core.board import Board
from game.core.chain import give_way
from game.drawing.shapes import CELL, anchor, centre, spine, swaying

Guides = list[complex]
Patch = tuple[int, int]

PATCH: Final = 16
PASSES: Final = 2  # In the second, the snakes that went first make way for the others.
WAVE: Final = 75  # From one bend of a short snake to the next.
BOWS: Final = (0, 0.3, -0.3, 0.6, -0.6, 1, -1)
TWISTS: Final = (0, 0.4, -0.4)
WIDEST_BOW: Final = 150
CLEARANCE: Final = 42  # Between two centre lines that do not touch.
MARGIN: Final = 24  # Between a centre line and the frame.
TIGHTEST_BEND: Final = 24  # A radius. Any tighter, and a body would fold over itself.

# What it costs to lie on each thing, where a unit of a snake's own length costs 1.
ON_A_NUMBER: Final = 1
ON_A_JUMP: Final = 6
ON_AN_END: Final = 14
FORBIDDEN: Final = 1000


def route_snakes(board: Board) -> dict[int, Guides]:
    """The guides of each snake's curve, by the square of its head."""
    side = board.side
    ground = _ground(board)
    ends = {head: (anchor(head, side), anchor(tail, side)) for head, tail in board.snakes.items()}
    shortest_first = sorted(ends, key=lambda head: abs(ends[head][0] - ends[head][1]))
    routes: dict[int, Guides] = {}
    bodies: dict[int, dict[Patch, int]] = {}
    for head in shortest_first * PASSES:
        ground.subtract(bodies.get(head, {}))
        curves = _curves(*ends[head], first_bend=1 if head % 2 else -1)
        routes[head] = min(curves, key=lambda guides: _cost(guides, ground, side))
        bodies[head] = _covering((point for point, _ in spine(routes[head])), ON_A_JUMP)
        ground.update(bodies[head])
    return dict(sorted(routes.items()))


def _ground(board: Board) -> Counter[Patch]:
    """What cannot move: numbers, ladders, the prize, and the ends of every jump."""
    side = board.side
    numbers = (centre(square, side) - complex(24, 30) for square in range(1, board.goal))
    ground = Counter(_covering(numbers, ON_A_NUMBER, reach=22))
    for start, end in board.ladders.items():
        foot, top = anchor(start, side), anchor(end, side)
        steps = round(abs(top - foot) / PATCH)
        rungs = (foot + (top - foot) * step / steps for step in range(steps + 1))
        ground.update(_covering(rungs, ON_A_JUMP))
        give_way()
    ground.update(_covering((anchor(end, side) for end in board.jumps.values()), ON_A_JUMP))
    starts = (anchor(square, side) for square in (*board.jumps, board.goal))
    ground.update(_covering(starts, ON_AN_END, reach=50))
    return ground


def _curves(head: complex, tail: complex, first_bend: int) -> Iterator[Guides]:
    """A wave, laid along a line that is straight, bowed like a C or twisted like an S."""
    length = abs(tail - head)
    bends = max(2, round((length / WAVE) ** 0.9))
    places = [bend / (bends + 1) for bend in range(1, bends + 1)]
    wave = 0.56 * length / (bends + 1)
    widest = min(WIDEST_BOW, length / 2)
    for bow, twist, way in product(BOWS, TWISTS, (first_bend, -first_bend)):
        give_way()
        sways = [
            widest * (bow * sin(pi * place) + twist * sin(2 * pi * place))
            + way * wave * (-1) ** bend * (1 - abs(bow) / 2)
            for bend, place in enumerate(places)
        ]
        yield swaying(head, tail, sways)


def _cost(guides: Guides, ground: Counter[Patch], side: int) -> float:
    points = spine(guides)
    far = side * CELL - MARGIN
    cost = left = right = 0.0
    for (point, heading), (following, next_heading) in pairwise([*points, (guides[-1], 0j)]):
        step = abs(following - point)
        turn = (next_heading / heading).imag
        left, right = left + max(0, -turn), right + max(0, turn)
        on_the_board = MARGIN < point.real < far and MARGIN < point.imag < far
        if not on_the_board or abs(turn) * TIGHTEST_BEND > step:
            cost += FORBIDDEN * (1 if on_the_board else 10)
        if abs(point - guides[0]) > CLEARANCE:  # Its own head is not in its way.
            cost += step * ground.get(_patch(point), 0)
        cost += step
    stiffness = max(0, 0.6 - min(left, right))  # A snake that bends only one way is a banana.
    neck_rises = max(0, -points[0][1].imag)
    return cost + 400 * stiffness + 200 * neck_rises


def _covering(points: Iterable[complex], cost: int, reach: int = CLEARANCE) -> dict[Patch, int]:
    span = range(-(reach // PATCH), reach // PATCH + 1)
    disc = [(x, y) for x in span for y in span if abs(complex(x, y)) * PATCH <= reach]
    return {(x + dx, y + dy): cost for x, y in map(_patch, points) for dx, dy in disc}


def _patch(point: complex) -> Patch:
    return int(point.real // PATCH), int(point.imag // PATCH)
