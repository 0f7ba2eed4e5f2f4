"""Where the squares, their numbers and the tokens are in the picture of a board.

The picture is the same size for every board, so a board with fewer squares has larger ones. Tokens
wait on the *start pad*, under the board. A *huddle* is an arrangement of the tokens on one square.
"""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from game.core import shapes
from game.core.board import START

WIDTH: Final = 1000
START_PAD: Final = complex(70, WIDTH + 58)  # The centre of the pad.
PAD_NUMBER: Final = complex(6, WIDTH + 43)  # Where the pad's number, 0, is written.

# Tokens gather round this point, measured from their square's centre, to leave its number in view.
HUDDLE_CENTRE: Final = complex(4, 15)

# The huddles of one to six tokens on a square 100 units wide. Each gives the scale of the tokens,
# and their offsets from `HUDDLE_CENTRE`.
HUDDLES: Final = (
    (0.94, (7 - 1j,)),
    (0.76, (-25 + 6j, 23 - 4j)),
    (0.64, (-29 + 12j, 19 + 16j, 15 - 27j)),
    (0.6, (-33 + 14j, -4 - 8j, 25 + 18j, 30 - 31j)),
    (0.55, (-36 + 20j, -17 - 10j, -1 + 21j, 23 - 19j, 34 + 17j)),
    (0.52, (-38 + 21j, -33 - 12j, -3 + 21j, 1 - 13j, 32 + 20j, 33 - 19j)),
)

# Tokens grow with the squares only up to these factors, for a group and for a token alone. The
# start pad does not grow at all, and they must still fit on it.
LARGEST_HUDDLE: Final = 1.4
LARGEST_TOKEN: Final = 1.6


class Place(NamedTuple):
    point: complex
    scale: float


def zoom(side: int) -> float:
    """How many times wider a square is on this board than on a board of 100 squares."""
    return round(WIDTH / shapes.CELL / side, 4)


def centre(square: int, side: int) -> complex:
    """The centre of a square. For the start, it is the point that centres a huddle on the pad."""
    if square == START:
        return _rounded(START_PAD - HUDDLE_CENTRE * zoom(side))
    return _rounded(shapes.centre(square, side) * zoom(side))


def lettering(side: int) -> tuple[int, complex]:
    """The font size of the numbers, and where each begins, measured from its square's centre."""
    size = round(35 * zoom(side) ** 0.75)
    return size, complex(-44, -46) * zoom(side) + size * 0.85j


def huddle(count: int, side: int) -> list[Place]:
    """The places of tokens that share a square, measured from its centre."""
    size, offsets = HUDDLES[count - 1]
    spread = min(zoom(side), LARGEST_HUDDLE if count > 1 else LARGEST_TOKEN)
    middle = HUDDLE_CENTRE * zoom(side)
    return [Place(_rounded(middle + at * spread), round(size * spread, 2)) for at in offsets]


def token_places(squares: Sequence[int], side: int) -> Iterator[Place]:
    """The place of each seat's token. Tokens that share a square fill its huddle in seat order."""
    for index, square in enumerate(squares):
        offset, scale = huddle(squares.count(square), side)[squares[:index].count(square)]
        yield Place(centre(square, side) + offset, scale)


def _rounded(point: complex) -> complex:
    return complex(round(point.real), round(point.imag))
