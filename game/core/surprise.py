"""A new board for every game: laid out with room to breathe, and then measured."""

import random
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Final

from game.core.board import KATA_BOARD, Board, InvalidBoardError
from game.core.lengths import measure_journey
from game.core.rules import Rules
from game.core.shapes import CELL, centre
from game.core.solver import solver

SIDE: Final = 10
GOAL: Final = SIDE * SIDE
TRIES_FOR_A_JUMP: Final = 40
COMPARED: Final = 3  # The roomiest of so many is taken. More would push all to the edges.
LEAST_GAIN: Final = 6
TRIES_FOR_A_BOARD: Final = 4  # After so many that are too long, the next has a snake fewer.
ROOM: Final = 0.7 * CELL  # Between two jumps that do not cross.

CENTRES: Final = {square: centre(square, SIDE) for square in range(1, GOAL)}
SQUARES: Final = {point: square for square, point in CENTRES.items()}

# Where each jump may start, and how many rows it spans (downwards, for a snake). The long ones
# come first, while there is room. Only the last few may cross another.
PLAN: Final = (
    (range(11, 41), (4, 5)), (range(61, 90), (-4, -5)), (range(2, 7), (2, 3)),
    (range(94, 100), (-2, -3)), (range(7, 13), (1, 2, 3)), (range(61, 80), (2,)),
    (range(41, 61), (-2, -3)), (range(41, 61), (2, 3)), (range(21, 41), (-1, -2)),
    (range(81, 94), (-2, -3)), (range(13, 41), (1, 2)), (range(51, 81), (-1, -2)),
    (range(61, 90), (1, 2)), (range(14, 41), (-1, -2)), (range(21, 61), (2, 3)),
    (range(51, 91), (-2, -3)), (range(31, 71), (1, 2)), (range(31, 71), (-2, -3)),
    (range(41, 91), (-2, -3)),
)  # fmt: skip
MAY_CROSS: Final = 3


def surprise_board(rules: Rules, chance: random.Random | None = None) -> Board:
    """A board that takes a token no longer than the kata's does, under these dice and finish."""
    return solver.run(_search, rules, (chance or random).getrandbits(64))


def _search(rules: Rules, seed: int) -> Board:
    chance = random.Random(seed)  # noqa: S311 (a board is no secret)
    longest = _throws(rules, KATA_BOARD)
    for attempt in count():
        jumps = _lay_out(chance)
        snakes = [start for start, end in jumps.items() if end < start]
        for head in snakes[::-1][: attempt // TRIES_FOR_A_BOARD]:
            del jumps[head]
        board = Board(SIDE, jumps)
        if _throws(rules, board) <= longest:
            break
    return board


def _throws(rules: Rules, board: Board) -> float:
    try:
        return measure_journey(Rules(dice=rules.dice, finish=rules.finish, board=board)).mean_throws
    except InvalidBoardError:
        return float("inf")


def _lay_out(chance: random.Random) -> dict[int, int]:
    jumps: dict[int, int] = {}
    for place, (starts, spans) in enumerate(PLAN):
        may_cross = place >= len(PLAN) - MAY_CROSS
        rooms = {pair: _room(*pair, jumps, may_cross) for pair in _tries(starts, spans, chance)}
        fitting = [pair for pair, room in rooms.items() if room >= ROOM]
        if fitting:
            start, end = max(fitting[:COMPARED], key=rooms.__getitem__)
            jumps[start] = end
    return jumps


def _tries(starts: range, spans: Sequence[int], chance: random.Random) -> Iterator[tuple[int, int]]:
    for _ in range(TRIES_FOR_A_JUMP):
        start, rows = chance.choice(starts), chance.choice(spans)
        aside = min(abs(rows), 3)
        way = complex(chance.randint(-aside, aside), -rows) * CELL
        end = SQUARES.get(CENTRES[start] + way)
        if end and abs(end - start) >= LEAST_GAIN and abs(way) > CELL:
            yield start, end


def _room(start: int, end: int, jumps: dict[int, int], may_cross: bool) -> float:
    """How near a new jump comes to the others. At most, it may cross one of the other kind."""
    a, b = CENTRES[start], CENTRES[end]
    room, crossings = float("inf"), 0
    for other_start, other_end in jumps.items():
        c, d = CENTRES[other_start], CENTRES[other_end]
        room = min(room, _gap(a, c, d), _gap(b, c, d), _gap(c, a, b), _gap(d, a, b))
        if _parts(a, b, c, d) and _parts(c, d, a, b):
            alike = (end > start) == (other_end > other_start)
            crossings += 2 if alike else 1
    return room if crossings <= may_cross else 0


def _gap(point: complex, start: complex, end: complex) -> float:
    """From a point to the nearest part of a straight jump."""
    along = min(1, max(0, ((point - start) / (end - start)).real))
    return abs(start + (end - start) * along - point)


def _parts(start: complex, end: complex, one: complex, other: complex) -> bool:
    """Whether two points lie on opposite sides of a line."""
    return ((one - start) / (end - start)).imag * ((other - start) / (end - start)).imag < 0
