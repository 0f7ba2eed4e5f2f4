"""The rules of Tactics. A `State` has no room for hands, so they are passed beside it."""

from collections.abc import Iterable
from typing import Final

from game.core.board import KATA_BOARD, Board, is_whole
from game.core.rules import FACES, Finish, Rules

HAND_SIZE: Final = 3

Hand = tuple[int, ...]  # Three faces, from the lowest to the highest.
Kept = tuple[int, ...]  # The two faces that stay in a hand when the third is played, lowest first.


def tactics_rules(seats: int = 2, *, finish: Finish = "bounce", board: Board = KATA_BOARD) -> Rules:
    """A move is made with one die, and the turn always passes.

    `advance` and `replay` take the die that was played. They know nothing of hands, so it is
    `next_hand` that refuses a die which the player does not hold.
    """
    return Rules(seats, 1, finish, board, extra_throws=False)


def furthest(rules: Rules, square: int, dice: Iterable[int]) -> int:
    """The die that ends on the highest square. If several do, it is the lowest of them."""
    return max(dice, key=lambda die: (rules.destination(square, die).square, -die))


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
