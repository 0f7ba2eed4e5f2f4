"""The rules of Tactics. A `State` has no room for hands, so they are passed beside it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final, NamedTuple

from game.core.board import is_whole
from game.core.rules import FACES, Dice, Jump, Rules, State

HAND_SIZE: Final = 3

Hand = tuple[int, ...]  # Three faces, from the lowest to the highest.
Kept = tuple[int, ...]  # The two faces that stay in a hand when the third is played, lowest first.


class Destination(NamedTuple):
    """Where one die takes a token."""

    landing: int  # The square on which the counting stops.
    jump: Jump | None  # The ladder or snake that starts there, if any.
    square: int  # The square on which the token ends.


@dataclass(frozen=True, slots=True)
class TacticsRules(Rules):
    """A move is made with one die, and the turn always passes.

    `advance` and `replay` take the die that was played. They know nothing of hands, so it is
    `next_hand` that refuses a die which the player does not hold.
    """

    dice: int = 1

    def __post_init__(self) -> None:
        Rules.__post_init__(self)  # A bare super() does not work in a dataclass with slots.
        if self.dice != 1:
            raise ValueError(f"A move in Tactics is made with 1 die, not {self.dice!r}")

    def throws_again(self, dice: Dice) -> bool:
        return False

    def destination(self, square: int, die: int) -> Destination:
        throw = self.advance(State((square,) * self.seats), (die,)).throw
        return Destination(throw.steps[-1], throw.jump, throw.square)

    def furthest(self, square: int, dice: Iterable[int]) -> int:
        """The die that ends on the highest square. If several do, it is the lowest of them."""
        return max(dice, key=lambda die: (self.destination(square, die).square, -die))


def hand_of(dice: Iterable[int]) -> Hand:
    """The hand that holds these dice, which may come in any order."""
    faces = tuple(dice)
    if len(faces) != HAND_SIZE or not all(is_whole(face) and face in FACES for face in faces):
        raise ValueError(f"A hand is three whole numbers from 1 to 6, not {faces!r}")
    return tuple(sorted(faces))


def kept_after(hand: Hand, played: int) -> Kept:
    """The two dice that are left when one is played. Raises `ValueError` if it is not held."""
    if not is_whole(played) or played not in hand:
        raise ValueError(f"The hand {hand} does not hold {played!r}")
    place = hand.index(played)
    return (*hand[:place], *hand[place + 1 :])


def next_hand(hand: Hand, played: int, drawn: int) -> Hand:
    """The hand after playing one die and drawing another. Raises `ValueError` for a wrong die."""
    return hand_of((*kept_after(hand, played), drawn))
