"""Bends each snake so that it passes round its neighbours instead of across them.

A snake tries a fixed set of curves, takes the one that lies on least, and nudges it clear. What
lies where is kept on a coarse grid, so a crowd costs no more to look at than an empty board.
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
Patch = tuple[int, int]

PATCH: Final = 16
PASSES: Final = 2  # In the second, the snakes that went first make way for the others.
WAVE: Final = 70  # From one bend of a short snake to the next.
HIGHEST_WAVE: Final = 42
BOWS: Final = (0, 0.25, -0.25, 0.5, -0.5, 0.75, -0.75, 1, -1)
TWISTS: Final = (0, 0.3, -0.3)
WIDEST_BOW: Final = 150
NUDGE: Final = 18
NUDGES: Final = 3
WORTH_A_NUDGE: Final = 70
CLEARANCE: Final = 42  # Between two centre lines that do not touch.
NUMBER: Final = complex(-24, -30)  # From the centre of its square.
CHIN: Final = 24j  # From a head. Room is kept there, so that its neck shows.
SWAY: Final = 1.15  # How far a snake should turn each way, in radians.
MARGIN: Final = 24  # Between a centre line and the frame.
EASY_BEND: Final = 33  # A radius. Much tighter, and a body would fold over itself.

# What it costs to lie on each thing, where a unit of a snake's own length costs 1.
ON_A_JUMP: Final = 6
ON_AN_END: Final = 14
OFF_THE_BOARD: Final = 1000

# What it costs to be ugly.
KINKED: Final = 2000
STIFF: Final = 500
NECK_RISING: Final = 200


def route_snakes(board: Board) -> dict[int, Guides]:
    """The guides of each snake's curve, by the square of its head."""
    side = board.side
    ground = _ground(board)
    ends = {head: (anchor(head, side), anchor(tail, side)) for head, tail in board.snakes.items()}
    shortest_first = sorted(ends, key=lambda head: abs(ends[head][0] - ends[head][1]))
    cost = partial(_cost, ground=ground, side=side)
    routes: dict[int, Guides] = {}
    bodies: dict[int, dict[Patch, int]] = {}
    for head in shortest_first * PASSES:
        ground.subtract(bodies.get(head, {}))
        curves = _curves(*ends[head], first_bend=1 if head % 2 else -1)
        routes[head] = _nudged(min(curves, key=cost), cost)
        bodies[head] = _covering((point for point, _ in spine(routes[head])), ON_A_JUMP)
        ground.update(bodies[head])
    return dict(sorted(routes.items()))


def along_ladder(start: int, end: int, side: int) -> list[complex]:
    foot, top = anchor(start, side), anchor(end, side)
    steps = round(abs(top - foot) / PATCH)
    return [foot + (top - foot) * step / steps for step in range(steps + 1)]


def _ground(board: Board) -> Counter[Patch]:
    """What cannot move: ladders, the prize, and the ends of every jump."""
    side = board.side
    ground: Counter[Patch] = Counter()
    for start, end in board.ladders.items():
        ground.update(_covering(along_ladder(start, end, side), ON_A_JUMP))
    ends = (anchor(square, side) for square in (*board.jumps, *board.jumps.values(), board.goal))
    chins = (anchor(head, side) + CHIN for head in board.snakes)
    ground.update(_covering([*ends, *chins], ON_AN_END, reach=54))
    return ground


def _curves(head: complex, tail: complex, first_bend: int) -> Iterator[Guides]:
    """A wave, laid along a line that is straight, bowed like a C or twisted like an S."""
    length = abs(tail - head)
    bends = max(2, round((length / WAVE) ** 0.88))
    places = [bend / (bends + 1) for bend in range(1, bends + 1)]
    wave = min(HIGHEST_WAVE, 0.7 * length / (bends + 1))
    widest = min(WIDEST_BOW, length / 2)
    for bow, twist, way in product(BOWS, TWISTS, (first_bend, -first_bend)):
        sways = [
            widest * (bow * sin(pi * place) + twist * sin(2 * pi * place))
            + way * wave * (-1) ** bend * (1 - abs(bow) / 3)
            for bend, place in enumerate(places)
        ]
        yield swaying(head, tail, sways)


def _nudged(guides: Guides, cost: Callable[[Guides], float]) -> Guides:
    """Move single guides sideways, but only for a real gain, so that the wave keeps its rhythm."""
    sideways = unit(guides[-1] - guides[0]) * 1j * NUDGE
    to_beat = cost(guides) - WORTH_A_NUDGE
    for _, index, way in product(range(NUDGES), range(1, len(guides) - 1), (1, -1)):
        moved = [*guides[:index], guides[index] + way * sideways, *guides[index + 1 :]]
        if (moved_cost := cost(moved)) < to_beat:
            guides, to_beat = moved, moved_cost - WORTH_A_NUDGE
    return guides


def _cost(guides: Guides, ground: Counter[Patch], side: int) -> float:
    points = spine(guides)
    far = side * CELL - MARGIN
    tails_number = guides[-1] - ART_OFFSET + NUMBER  # A thin tail would vanish under it.
    cost = left = right = 0.0
    for (point, heading), (following, next_heading) in pairwise([*points, (guides[-1], 0j)]):
        step = abs(following - point)
        turn = (next_heading / heading).imag
        left, right = left + max(0, -turn), right + max(0, turn)
        cost += step + KINKED * max(0, abs(turn) * EASY_BEND / step - 1) ** 2
        if not (MARGIN < point.real < far and MARGIN < point.imag < far):
            cost += step * OFF_THE_BOARD
        if min(abs(point - guides[0]), abs(point - guides[-1])) > CLEARANCE:  # Past its own ends.
            cost += step * ground.get(_patch(point), 0)
        if abs(point - tails_number) < CLEARANCE / 2:
            cost += step * ON_A_JUMP
    stiffness = max(0, SWAY - min(left, right))  # A snake that bends only one way is a banana.
    neck_rises = max(0, -points[0][1].imag)
    return cost + STIFF * stiffness + NECK_RISING * neck_rises


def _covering(points: Iterable[complex], cost: int, reach: int = CLEARANCE) -> dict[Patch, int]:
    span = range(-(reach // PATCH), reach // PATCH + 1)
    disc = [(x, y) for x in span for y in span if abs(complex(x, y)) * PATCH <= reach]
    return {(x + dx, y + dy): cost for x, y in map(_patch, points) for dx, dy in disc}


def _patch(point: complex) -> Patch:
    return int(point.real // PATCH), int(point.imag // PATCH)
