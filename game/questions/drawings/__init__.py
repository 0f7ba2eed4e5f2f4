"""The drawings that a question can show.

A question names its drawing by a recipe, such as "clock 3 30". Recipes are stored in decks and
moves, so their meaning never changes. A recipe gives the answer away, so a page gets only the
`Drawing` that it makes.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Final

from game.questions.drawings import clocks, fractions, shapes, things
from game.questions.drawings.parts import Drawing

_ARTISTS: Final[Mapping[str, Callable[..., Drawing]]] = {
    "clock": clocks.draw,
    "count": things.draw,
    "fraction": fractions.draw,
    "shape": shapes.draw,
}

# All that is asked about a drawing or said of it. A page translates these for its own reader.
SENTENCES: Final = (*clocks.SENTENCES, *things.SENTENCES, *fractions.SENTENCES, *shapes.SENTENCES)


@cache
def draw(recipe: str) -> Drawing:
    artist, *words = recipe.split()
    return _ARTISTS[artist](*(int(word) if word.isdigit() else word for word in words))
