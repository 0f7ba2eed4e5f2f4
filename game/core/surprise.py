"""Makes a random board for the "surprise" choice.

Jumps are placed one at a time, well apart from each other. The board is then measured, and made
again if a game on it would be too long.
"""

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
TRIES_FOR_A_JUMP: Final = 40  # If none of this many random places fits, the jump is left out.
# Of this many places that fit, a jump takes the one furthest from the other jumps. Comparing more
# would push every jump to the edge of the board.
COMPARED: Final = 3
LEAST_GAIN: Final = 6  # A jump moves a token by at least this many squares.
TRIES_FOR_A_BOARD: Final = 4  # Each time that this many boards are too long, a snake is dropped.
ROOM: Final = 0.7 * CELL  # The least distance between two jumps that do not cross.

CENTRES: Final = {square: centre(square, SIDE) for square in range(1, GOAL)}
SQUARES: Final = {point: square for square, point in CENTRES.items()}

# One entry for each jump: the squares on which it may start, and the numbers of rows that it may
# climb (negative for a snake). The long jumps come first, while there is still room for them.
PLAN: Final = (
    (range(11, 41), (4, 5)), (range(61, 90), (-4, -5)), (range(2, 7), (2, 3)),
    (range(94, 100), (-2, -3)), (range(7, 13), (1, 2, 3)), (range(61, 80), (2,)),
    (range(41, 61), (-2, -3)), (range(41, 61), (2, 3)), (range(21, 41), (-1, -2)),
    (range(81, 94), (-2, -3)), (range(13, 41), (1, 2)), (range(51, 81), (-1, -2)),
    (range(61, 90), (1, 2)), (range(14, 41), (-1, -2)), (range(21, 61), (2, 3)),
    (range(51, 91), (-2, -3)), (range(31, 71), (1, 2)), (range(31, 71), (-2, -3)),
    (range(41, 91), (-2, -3)),
)  # fmt: skip
MAY_CROSS: Final = 3  # Only this many jumps, the last in the plan, may cross another.


def surprise_board(rules: Rules, chance: random.Random | None = None) -> Board:
    """A random board that is no longer on average than the kata's, with these dice and finish."""
    return solver.run(_search, rules, (chance or random).getrandbits(64))


def _search(rules: Rules, seed: int) -> Board:
    """Makes boards until one is short enough. The same seed always gives the same board."""
    chance = random.Random(seed)  # noqa: S311 (a board is no secret)
    longest = _mean_throws(rules, KATA_BOARD)
    for attempt in count():
        jumps = _random_jumps(chance)
        snakes = [start for start, end in jumps.items() if end < start]
        for head in snakes[::-1][: attempt // TRIES_FOR_A_BOARD]:
            del jumps[head]
        board = Board(SIDE, jumps)
        if _mean_throws(rules, board) <= longest:
            break
    return board


def _mean_throws(rules: Rules, board: Board) -> float:
    """The mean throws that one token needs on this board, or infinity if it is not playable."""
    try:
        return measure_journey(Rules(dice=rules.dice, finish=rules.finish, board=board)).mean_throws
    except InvalidBoardError:
        return float("inf")


def _random_jumps(chance: random.Random) -> dict[int, int]:
    jumps: dict[int, int] = {}
    for place, (starts, spans) in enumerate(PLAN):
        may_cross = place >= len(PLAN) - MAY_CROSS
        clearances = {
            pair: _clearance(*pair, jumps, may_cross) for pair in _candidates(starts, spans, chance)
        }
        fitting = [pair for pair, room in clearances.items() if room >= ROOM]
        if fitting:
            start, end = max(fitting[:COMPARED], key=clearances.__getitem__)
            jumps[start] = end
    return jumps


def _candidates(
    starts: range, spans: Sequence[int], chance: random.Random
) -> Iterator[tuple[int, int]]:
    """Random starts and ends for one jump of the plan. None leans by more than 45 degrees."""
    for _ in range(TRIES_FOR_A_JUMP):
        start, rows = chance.choice(starts), chance.choice(spans)
        most_columns = min(abs(rows), 3)
        vector = complex(chance.randint(-most_columns, most_columns), -rows) * CELL
        end = SQUARES.get(CENTRES[start] + vector)
        if end and abs(end - start) >= LEAST_GAIN and abs(vector) > CELL:
            yield start, end


def _clearance(start: int, end: int, jumps: dict[int, int], may_cross: bool) -> float:
    """The distance from a new jump to the nearest other one, or 0 for a forbidden crossing.

    With `may_cross`, a snake may cross one ladder, and a ladder may cross one snake.
    """
    a, b = CENTRES[start], CENTRES[end]
    room, crossings = float("inf"), 0
    for other_start, other_end in jumps.items():
        c, d = CENTRES[other_start], CENTRES[other_end]
        room = min(
            room, _distance(a, c, d), _distance(b, c, d), _distance(c, a, b), _distance(d, a, b)
        )
        if _separates(a, b, c, d) and _separates(c, d, a, b):
            alike = (end > start) == (other_end > other_start)
            crossings += 2 if alike else 1  # Crossing its own kind is always too much.
    return room if crossings <= may_cross else 0


def _distance(point: complex, start: complex, end: complex) -> float:
    """The distance from a point to the line segment between start and end."""
    along = min(1, max(0, ((point - start) / (end - start)).real))
    return abs(start + (end - start) * along - point)


def _separates(start: complex, end: complex, one: complex, other: complex) -> bool:
    """Whether the line through start and end has the other two points on opposite sides."""
    return ((one - start) / (end - start)).imag * ((other - start) / (end - start)).imag < 0
