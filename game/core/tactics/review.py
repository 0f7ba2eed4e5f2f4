"""The arithmetic of the review: what each player's choices cost them, and what the dice did.

For each player, whatever they chose and whether or not they finished:

    turns_taken + turns_to_go == turns_expected + turns_lost + stand_in_lost + bad_luck

This holds because only three things change the turns taken plus the mean turns still to go: the
deal, a choice, which adds its cost, and a draw. The split is of one player's turns. It does not say
who would have won with other choices, because those would have met other dice.
"""

from collections.abc import Container, Iterable, Sequence
from typing import Final, NamedTuple

from game.core.board import START
from game.core.rules import Destination, Rules
from game.core.tactics.rules import (
    Hand,
    Kept,
    hand_of,
    kept_after,
    next_hand,
)
from game.core.tactics.solution import Solution, solution_for

WORST_MOVES: Final = 3
NOTICEABLE: Final = 0.005  # A smaller cost would be shown as 0.00 turns.


class Option(NamedTuple):
    """One die of a hand, and what playing it does."""

    die: int
    cost: float
    leads_to: Destination
    kept: Kept


class ReviewedMove(NamedTuple):
    number: int  # In the whole game, from 1.
    square: int  # Before the move, as the hand is.
    hand: Hand
    played: int
    quickest: int
    cost: float
    options: dict[int, Option]  # By die, lowest first.

    @property
    def played_option(self) -> Option:
        return self.options[self.played]

    @property
    def quickest_option(self) -> Option:
        return self.options[self.quickest]


class PlayerReview(NamedTuple):
    seat: int
    moves: tuple[ReviewedMove, ...]  # Those that the player chose.
    stand_in_moves: tuple[ReviewedMove, ...]  # Those that Robot chose while the player was away.
    turns_expected: float  # The mean from a fresh deal, which is the same for every player.
    turns_to_go: float  # The mean from the player's last square and hand. It is 0 for the winner.
    bad_luck: float  # The turns that the deal and the draws added. Kind dice make it negative.

    @property
    def turns_taken(self) -> int:
        return len(self.moves) + len(self.stand_in_moves)

    @property
    def turns_needed(self) -> float:
        """The turns that were taken, and the mean of those that were still to go."""
        return self.turns_taken + self.turns_to_go

    @property
    def quickest_moves(self) -> int:
        """How many of the player's choices cost nothing."""
        return sum(not move.cost for move in self.moves)

    @property
    def turns_lost(self) -> float:
        """The turns that the player's choices added."""
        return sum((move.cost for move in self.moves), 0.0)

    @property
    def stand_in_lost(self) -> float:
        return sum((move.cost for move in self.stand_in_moves), 0.0)

    @property
    def near_misses(self) -> list[int]:
        """The numbers of the moves that were not the quickest, but whose cost rounds to 0.00."""
        return [
            move.number
            for move in (*self.moves, *self.stand_in_moves)
            if 0 < move.cost < NOTICEABLE
        ]

    @property
    def worst_moves(self) -> list[ReviewedMove]:
        """The few costliest moves, worst first. A player who lost nothing has none."""
        mistakes = (move for move in self.moves if move.cost >= NOTICEABLE)
        return sorted(mistakes, key=lambda move: -move.cost)[:WORST_MOVES]


class Lead(NamedTuple):
    """How many turns fewer one player needed than another. Either part can be negative."""

    from_choices: float
    from_dice: float


def lead(ahead: PlayerReview, behind: PlayerReview) -> Lead | None:
    """There is none if a stand-in lost turns, which would be neither dice nor anybody's choice.

    Each figure is rounded before it is subtracted, so that the lead agrees with the review's table.
    """
    if ahead.stand_in_lost or behind.stand_in_lost:
        return None
    return Lead(
        round(behind.turns_lost, 2) - round(ahead.turns_lost, 2),
        round(behind.bad_luck, 2) - round(ahead.bad_luck, 2),
    )


def review(
    rules: Rules,
    dealt: Sequence[Iterable[int]],
    moves: Sequence[tuple[int, int]],
    by_stand_in: Container[int] = (),
) -> list[PlayerReview]:
    """Each seat's review, from its first hand and every move's die played and face drawn.

    `by_stand_in` has the numbers of the moves that Robot made for a person.
    Raises `ValueError` or `GameOverError` if the moves could not have been made.
    """
    solution = solution_for(rules)
    history = rules.replay((played,) for played, _ in moves)
    reviews = []
    for seat, dice in zip(rules.seat_numbers, dealt, strict=True):
        square, hand = START, hand_of(dice)
        bad_luck = solution.mean_turns(square, hand) - solution.mean_turns_from_deal
        reviewed = []
        for number, ((played, drawn), (_, throw)) in enumerate(zip(moves, history, strict=True), 1):
            if throw.seat != seat:
                continue
            before_draw = solution.mean_turns_playing(square, hand, played) - 1
            reviewed.append(_review_move(solution, number, square, hand, played))
            square, hand = throw.square, next_hand(hand, played, drawn)
            bad_luck += solution.mean_turns(square, hand) - before_draw
        expected, to_go = solution.mean_turns_from_deal, solution.mean_turns(square, hand)
        own = tuple(move for move in reviewed if move.number not in by_stand_in)
        stood_in = tuple(move for move in reviewed if move.number in by_stand_in)
        reviews.append(PlayerReview(seat, own, stood_in, expected, to_go, bad_luck))
    return reviews


def _review_move(
    solution: Solution, number: int, square: int, hand: Hand, played: int
) -> ReviewedMove:
    options = {die: _option(solution, square, hand, die) for die in hand}
    quickest, cost = solution.quickest(square, hand), options[played].cost
    return ReviewedMove(number, square, hand, played, quickest, cost, options)


def _option(solution: Solution, square: int, hand: Hand, die: int) -> Option:
    leads_to = solution.rules.destination(square, die)
    return Option(die, solution.cost(square, hand, die), leads_to, kept_after(hand, die))
