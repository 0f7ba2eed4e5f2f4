"""Where squares and tokens are in the whole picture, which is one size for every board."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from game.core import shapes
from game.core.board import START

WIDTH: Final = 1000
START_PAD: Final = complex(70, WIDTH + 58)
PAD_NUMBER: Final = complex(6, WIDTH + 43)

# Tokens gather below their square's number, round this point.
HUDDLE_CENTRE: Final = complex(4, 15)

# For one to six tokens on a square 100 units wide: their size, and their places round that point.
HUDDLES: Final = (
    (0.94, (7 - 1j,)),
    (0.76, (-25 + 6j, 23 - 4j)),
    (0.64, (-29 + 12j, 19 + 16j, 15 - 27j)),
    (0.6, (-33 + 14j, -4 - 8j, 25 + 18j, 30 - 31j)),
    (0.55, (-36 + 20j, -17 - 10j, -1 + 21j, 23 - 19j, 34 + 17j)),
    (0.52, (-38 + 21j, -33 - 12j, -3 + 21j, 1 - 13j, 32 + 20j, 33 - 19j)),
)
LARGEST_HUDDLE: Final = 1.4  # The start pad does not grow with the squares, and must hold one.
LARGEST_TOKEN: Final = 1.6


class Place(NamedTuple):
    point: complex
    scale: float


def zoom(side: int) -> float:
    """How much larger a square is than on a board of a hundred."""
    return round(WIDTH / shapes.CELL / side, 4)


def centre(square: int, side: int) -> complex:
    """Square 0 is a pad under the board. Its centre is wherever puts its tokens in the middle."""
    if square == START:
        return _rounded(START_PAD - HUDDLE_CENTRE * zoom(side))
    return _rounded(shapes.centre(square, side) * zoom(side))


def lettering(side: int) -> tuple[int, complex]:
    """The size of the numbers, and where each begins, measured from its square's centre."""
    size = round(35 * zoom(side) ** 0.75)
    return size, complex(-44, -46) * zoom(side) + size * 0.85j


def huddle(count: int, side: int) -> list[Place]:
    """The places of tokens that share a square, measured from its centre."""
    size, offsets = HUDDLES[count - 1]
    spread = min(zoom(side), LARGEST_HUDDLE if count > 1 else LARGEST_TOKEN)
    middle = HUDDLE_CENTRE * zoom(side)
    return [Place(_rounded(middle + at * spread), round(size * spread, 2)) for at in offsets]


def token_places(squares: Sequence[int], side: int) -> Iterator[Place]:
    """Each seat's. Those that share a square take its huddle's places in the order of seats."""
    for index, square in enumerate(squares):
        offset, scale = huddle(squares.count(square), side)[squares[:index].count(square)]
        yield Place(centre(square, side) + offset, scale)


def _rounded(point: complex) -> complex:
    return complex(round(point.real), round(point.imag))
