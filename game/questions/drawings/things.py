"""Things to count, in rows of five."""

from typing import Final

from django.utils.translation import gettext_noop

from game.questions.drawings import parts
from game.questions.drawings.parts import Drawing, svg

QUESTION: Final = gettext_noop("How many?")

# Each has a word, a colour, and a path that starts from its middle and is about 18 across.
THINGS: Final = {
    "star": (
        gettext_noop("A star."),
        parts.GOLD,
        "m0-9 2.7 5.8 6.3.8-4.6 4.4 1.2 6.3-5.6-3.1-5.6 3.1 1.2-6.3-4.6-4.4 6.3-.8z",
    ),
    "heart": (
        gettext_noop("A heart."),
        parts.RED,
        "m0 8c-15-10-6-20 0-12c6-8 15 2 0 12z",
    ),
    "fish": (
        gettext_noop("A fish."),
        parts.BLUE,
        "m-9 0q6-11 13-2l5-4v12l-5-4q-7 9-13-2zm4-1h1v1h-1z",
    ),
    "apple": (
        gettext_noop("An apple."),
        parts.GREEN,
        "m0-4c-12-5-9 15 0 12c9 3 12-17 0-12q0-5 5-5q0 4-5 5z",
    ),
    "balloon": (
        gettext_noop("A balloon."),
        parts.PURPLE,
        "m0 6c-10-5-7-15 0-15s10 10 0 15l2 3h-4z",
    ),
}
SENTENCES: Final = (QUESTION, *(word for word, _, _ in THINGS.values()))

_IN_A_ROW: Final = 5
_STEP: Final = 23
_AFTER_TEN: Final = 6  # This gap lets a child count on from ten.


def draw(thing: str, count: int) -> Drawing:
    word, colour, path = THINGS[thing]
    places = [
        (_STEP * (index % _IN_A_ROW), _STEP * (index // _IN_A_ROW) + _AFTER_TEN * (index // 10))
        for index in range(count)
    ]
    right, bottom = map(max, zip(*places, strict=True))
    paths = "".join(f"M{x - right / 2:g} {y - bottom / 2:g}{path}" for x, y in places)
    body = f'<path d="{paths}" fill="{colour}" stroke-width="1"/>'
    return Drawing(svg(body, 116, max(bottom, _STEP) + 24), ((word,),) * count)
