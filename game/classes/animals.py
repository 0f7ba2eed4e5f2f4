"""The animals by which a child who cannot read finds their own name."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Final, NamedTuple

# The drawings in static/img/animals.svg. They differ in outline, so they survive a grey copier.
PICTURES: Final = (
    *("fox", "turtle", "elephant", "octopus", "owl", "bee", "whale", "lion", "frog", "butterfly"),
    *("penguin", "snail", "panda", "crab", "rabbit", "fish", "ladybird", "pig", "giraffe"),
    *("hedgehog", "crocodile", "monkey", "duck", "cat", "snake", "dog", "cow", "mouse", "bat"),
    *("sheep", "flamingo", "shark", "ant", "jellyfish", "zebra", "parrot"),
)
# A class with more pupils than pictures has each again, on another background.
BACKGROUNDS: Final = ("plain", "square", "ring", "stripes")


class Animal(NamedTuple):
    picture: str
    background: str


def animal(number: int) -> Animal:
    lap, index = divmod(number, len(PICTURES))
    return Animal(PICTURES[index], BACKGROUNDS[lap])


def free_numbers(taken: Iterable[int]) -> Iterator[int]:
    used = set(taken)
    return (number for number in count() if number not in used)
