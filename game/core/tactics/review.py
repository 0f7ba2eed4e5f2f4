"""The arithmetic of the review: what each player's choices cost them, and what the dice did.

For each player, whatever they chose and whether or not they finished:

    turns_taken + turns_to_go == turns_expected + turns_lost + stand_in_lost + bad_luck

This holds because only three things change the turns taken plus the mean turns still to go: the
deal, a choice, which adds its cost, and a draw. The split is of one player's turns. It does not say
who would have won with other choices, because those would have met other dice.
"""

from collections.abc import Container, Iterable, Sequence
from typing import Final, Literal, NamedTuple

from game.core.board import START
from game.core.rules import Destination, Rules
from game.core.tactics.rules import (
    Hand,
    Kept,
    furthest,
    hand_of,
    kept_after,
    next_hand,
)
from game.core.tactics.solution import Solution, solution_for

WORST_MOVES: Final = 3
NOTICEABLE: Final = 0.005  # A smaller cost would be shown as 0.00 turns.

# The plainest fact in favour of the quickest die. It need not account for the whole of the cost.
Reason = Literal[
    "win",  # The quickest die reaches the goal.
    "ladder",  # It climbs a ladder, and ends ahead of the played die.
    "snake",  # The played die goes down a snake, and ends behind the quickest.
    "win_next",  # The quickest keeps a die that reaches the goal next, and the played die does not.
    "ladder_next",  # It keeps a die for a ladder, beyond the reach of what the played die keeps.
    "average",  # None of those is true: the quickest is better only over the dice still to come.
]


class Option(NamedTuple):
    """One die of a hand, and what playing it does."""

    die: int
    cost: float
    leads_to: Destination
    kept: Kept
    # The kept die that would end furthest in the next turn, and where. A win has neither.
    next_die: int | None
    next_leads_to: Destination | None


class ReviewedMove(NamedTuple):
    number: int  # In the whole game, from 1.
    square: int  # Before the move, as the hand is.
    hand: Hand
    played: int
    quickest: int
    cost: float
    options: dict[int, Option]  # By die, lowest first.
    reason: Reason | None  # A move that cost nothing has none.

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
    def worst_moves(self) -> list[ReviewedMove]:
        """The few costliest moves, worst first. A player who lost nothing has none."""
        mistakes = (move for move in self.moves if move.cost >= NOTICEABLE)
        return sorted(mistakes, key=lambda move: -move.cost)[:WORST_MOVES]


class Lead(NamedTuple):
    """How many turns fewer one player needed than another. Either part can be negative."""

    from_choices: float
    from_dice: float


def lead(ahead: PlayerReview, behind: PlayerReview) -> Lead | None:
    """There is none if a stand-in lost turns, which would be neither dice nor anybody's choice."""
    if ahead.stand_in_lost or behind.stand_in_lost:
        return None
    return Lead(behind.turns_lost - ahead.turns_lost, behind.bad_luck - ahead.bad_luck)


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
    goal = solution.rules.board.goal
    reason = _reason(options[played], options[quickest], goal) if cost else None
    return ReviewedMove(number, square, hand, played, quickest, cost, options, reason)


def _option(solution: Solution, square: int, hand: Hand, die: int) -> Option:
    rules = solution.rules
    cost, kept = solution.cost(square, hand, die), kept_after(hand, die)
    leads_to = rules.destination(square, die)
    if leads_to.square == rules.board.goal:
        return Option(die, cost, leads_to, kept, None, None)
    next_die = furthest(rules, leads_to.square, kept)
    return Option(die, cost, leads_to, kept, next_die, rules.destination(leads_to.square, next_die))


def _reason(played: Option, quickest: Option, goal: int) -> Reason:
    if quickest.next_leads_to is None:
        return "win"
    if quickest.leads_to.square > played.leads_to.square:
        if quickest.leads_to.jump == "ladder":
            return "ladder"
        if played.leads_to.jump == "snake":
            return "snake"
    if played.next_leads_to and quickest.next_leads_to.square > played.next_leads_to.square:
        if quickest.next_leads_to.square == goal:
            return "win_next"
        if quickest.next_leads_to.jump == "ladder":
            return "ladder_next"
    return "average"
