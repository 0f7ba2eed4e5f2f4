"""A shape that is cut into equal parts, some of which are shaded."""

from typing import Final

from django.utils.translation import gettext_noop

from game.questions.drawings.parts import BLUE, PAPER, Drawing, numbers, outline, svg, towards

QUESTION: Final = gettext_noop("What fraction is shaded?")
_WHOLE: Final = gettext_noop("A shape in equal parts.")
_SHADED: Final = gettext_noop("A shaded part.")
_WHITE: Final = gettext_noop("A white part.")
SENTENCES: Final = (QUESTION, _WHOLE, _SHADED, _WHITE)

_RADIUS: Final = 47


def draw(shape: str, shaded: int, parts: int) -> Drawing:
    pieces = _slices(parts) if shape == "pie" else _blocks(parts)
    body = (
        f'<path d="{"".join(pieces[:shaded])}" fill="{BLUE}"/>'
        f'<path d="{"".join(pieces[shaded:])}" fill="{PAPER}"/>'
    )
    description = ((_WHOLE,), *[(_SHADED,)] * shaded, *[(_WHITE,)] * (parts - shaded))
    return Drawing(svg(body, height=100 if shape == "pie" else 66), description)


def _slices(parts: int) -> list[str]:
    rim = [numbers(towards(360 * cut / parts, _RADIUS)) for cut in range(parts + 1)]
    return [f"M0 0L{rim[cut]}A{_RADIUS} {_RADIUS} 0 0 1 {rim[cut + 1]}z" for cut in range(parts)]


def _blocks(parts: int) -> list[str]:
    rows = 2 if parts > 4 and parts % 2 == 0 else 1
    width, height = 96 * rows / parts, 60 / rows
    corners = ((index // rows * width - 48, index % rows * height - 30) for index in range(parts))
    return [
        outline([(x, y), (x + width, y), (x + width, y + height), (x, y + height)])
        for x, y in corners
    ]
