"""Flat shapes, turned by any angle, so that a child learns that a tilted square is a square."""

from typing import Final

from django.utils.translation import gettext_noop

from game.questions.drawings import parts
from game.questions.drawings.parts import Drawing, Sentence, outline, svg, towards

QUESTION: Final = gettext_noop("What shape is this?")
_ROUND: Final = gettext_noop("It is round, and as wide as it is tall.")
_STRETCHED: Final = gettext_noop("It is round, and longer one way than the other.")
_SIDES: Final = gettext_noop("Straight sides: {0}.")
_EQUAL: Final = gettext_noop("Its corners are all alike, and so are its sides.")
_UNEQUAL: Final = gettext_noop("Its corners are all alike. Two sides are long and two are short.")
_POINTS: Final = gettext_noop("It has five sharp points.")
SENTENCES: Final = (QUESTION, _ROUND, _STRETCHED, _SIDES, _EQUAL, _UNEQUAL, _POINTS)

_COLOURS: Final = (parts.RED, parts.BLUE, parts.GOLD, parts.GREEN, parts.PURPLE)


def _polygon(*distances: int, start: int = 0) -> str:
    step = 360 / len(distances)
    return outline(towards(start + step * index, far) for index, far in enumerate(distances))


def _ellipse(half_height: int) -> str:
    return f"M-45 0a45 {half_height} 0 0 1 90 0a45 {half_height} 0 0 1-90 0z"


_SHAPES: Final[dict[str, tuple[str, tuple[Sentence, ...]]]] = {
    "circle": (_ellipse(45), ((_ROUND,),)),
    "oval": (_ellipse(27), ((_STRETCHED,),)),
    "triangle": (_polygon(48, 48, 48), ((_SIDES, 3),)),
    "square": (_polygon(*[48] * 4, start=45), ((_SIDES, 4), (_EQUAL,))),
    "rectangle": (
        outline([(-43, -21), (43, -21), (43, 21), (-43, 21)]),
        ((_SIDES, 4), (_UNEQUAL,)),
    ),
    "pentagon": (_polygon(*[47] * 5), ((_SIDES, 5),)),
    "hexagon": (_polygon(*[47] * 6), ((_SIDES, 6),)),
    "star": (_polygon(*[48, 21] * 5), ((_POINTS,),)),
}


def draw(shape: str, degrees: int, colour: int) -> Drawing:
    path, description = _SHAPES[shape]
    body = f'<path d="{path}" fill="{_COLOURS[colour]}" transform="rotate({degrees})"/>'
    return Drawing(svg(body), description)
