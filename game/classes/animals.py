"""The animals by which a child who cannot read finds their own name."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Final, NamedTuple

# All are in Unicode 9, which old tablets have. Those that differ most in outline come first, so
# that the cards of an ordinary class can be told apart in grey.
PICTURES: Final = (
    "🦊🐢🐘🐙🦉🐝🐬🦁🐸🦋🐧🐌🐼🦀🐰🐠🐞🐷🐫🦄"
    "🐊🐵🐓🐳🐨🐍🦆🐄🐱🦇🐶🐑🦈🐛🐯🦌🐭🦏🐥🦐"
    "🐴🦎🐻🐡🦅🐜🐐🦍🦃🦑🐆🐹🐃🐉🐺🐟🐗🐦🐒🐇"
)


class Animal(NamedTuple):
    picture: str
    is_boxed: bool  # A class with more pupils than pictures has each again, in a dark square.


def animal(number: int) -> Animal:
    lap, index = divmod(number, len(PICTURES))
    return Animal(PICTURES[index], is_boxed=lap > 0)


def free_numbers(taken: Iterable[int]) -> Iterator[int]:
    used = set(taken)
    return (number for number in count() if number not in used)
