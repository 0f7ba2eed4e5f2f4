"""Why the quickest die was quicker than the one that was played, as a fact about the board."""

from collections import Counter
from collections.abc import Iterator
from typing import Final, Literal, NamedTuple

from game.core.rules import FACES, Destination
from game.core.tactics.review import Option, ReviewedMove
from game.core.tactics.rules import Kept, hand_of, kept_after
from game.core.tactics.solution import Solution

TURNS_AHEAD: Final = 3
WAYS: Final[int] = len(FACES) ** TURNS_AHEAD  # Chances are counted in these sequences of draws.
LEAST_DIFFERENCE: Final = WAYS // 12  # Two chances that are closer than this explain nothing.
GOAL_WEIGHT: Final = 15  # The goal counts as much as a jump of this many squares.

# A reason is the plainest fact in favour of the quickest die. It need not explain the whole cost.
Name = Literal[
    "win",  # The quickest die reaches the goal.
    "ladder",  # It climbs a ladder, and ends ahead of the played die.
    "snake",  # The played die goes down a snake, and ends behind the quickest.
    "win_next",  # It keeps a die that reaches the goal on the next turn.
    "ladder_next",  # It keeps a die for a ladder that it goes on to climb, whatever is drawn.
    "win_chance",  # After it, the goal is likelier within a few turns.
    "ladder_chance",  # After it, a ladder is likelier.
    "snake_chance",  # After it, a snake is less likely.
    "ahead",  # It ends further on.
    "average",  # None of those is true.
]


class Prospect(NamedTuple):
    """The chances of meeting one jump, or the goal, within some turns after either die."""

    target: Destination
    turns: int
    after_quickest: int  # Out of `WAYS`, as the next is.
    after_played: int


class Reason(NamedTuple):
    name: Name
    prospect: Prospect | None = None
    next_die: int | None = None  # The kept die that reaches the prospect's target.


class _Line(NamedTuple):
    """Where some turns have taken a token, and the targets that it met on the way."""

    square: int
    kept: Kept
    met: frozenset[Destination]


def explain(solution: Solution, move: ReviewedMove) -> Reason:
    """Explain a move that cost something. Later turns are played with the quickest die."""
    played, quickest = move.played_option, move.quickest_option
    is_ahead = quickest.leads_to.square > played.leads_to.square
    if quickest.leads_to.square == solution.rules.board.goal:
        return Reason("win")
    if is_ahead and quickest.leads_to.jump == "ladder":
        return Reason("ladder")
    if is_ahead and played.leads_to.jump == "snake":
        return Reason("snake")
    prospect = max(_prospects(solution, quickest, played), key=_weight, default=None)
    if prospect:
        return _reason_from(prospect, solution, quickest)
    return Reason("ahead" if is_ahead else "average")


def _reason_from(prospect: Prospect, solution: Solution, quickest: Option) -> Reason:
    jump = prospect.target.jump
    if jump == "snake":
        return Reason("snake_chance", prospect)
    if prospect.after_quickest == WAYS:
        for die in quickest.kept:
            leads_to = solution.rules.destination(quickest.leads_to.square, die)
            if leads_to == prospect.target:
                return Reason("ladder_next" if jump else "win_next", prospect, die)
    return Reason("ladder_chance" if jump else "win_chance", prospect)


def _prospects(solution: Solution, quickest: Option, played: Option) -> Iterator[Prospect]:
    """Yield those that clearly favour the quickest die, soonest first."""
    by_turn = zip(_chances(solution, quickest), _chances(solution, played), strict=True)
    for turns, (good, bad) in enumerate(by_turn, 1):
        for target in sorted({*good, *bad} - {quickest.leads_to, played.leads_to}, key=str):
            prospect = Prospect(target, turns, good.get(target, 0), bad.get(target, 0))
            if _advantage(prospect) >= LEAST_DIFFERENCE:
                yield prospect


def _advantage(prospect: Prospect) -> int:
    difference = prospect.after_quickest - prospect.after_played
    return -difference if prospect.target.jump == "snake" else difference


def _weight(prospect: Prospect) -> int:
    landing, jump, square = prospect.target
    return _advantage(prospect) * (abs(square - landing) if jump else GOAL_WEIGHT)


def _chances(solution: Solution, option: Option) -> Iterator[dict[Destination, int]]:
    """Yield, for each of the next turns, the chance of having met each target by then."""
    lines = Counter([_Line(option.leads_to.square, option.kept, frozenset())])
    for _ in range(TURNS_AHEAD):
        before, lines = lines, Counter()
        for line, ways in before.items():
            for drawn in FACES:
                lines[_next_turn(solution, line, drawn)] += ways
        met: Counter[Destination] = Counter()
        for line, ways in lines.items():
            met.update(dict.fromkeys(line.met, ways))
        yield {target: ways * WAYS // lines.total() for target, ways in met.items()}


def _next_turn(solution: Solution, line: _Line, drawn: int) -> _Line:
    goal = solution.rules.board.goal
    if line.square == goal:
        return line
    hand = hand_of((*line.kept, drawn))
    die = solution.quickest(line.square, hand)
    leads_to = solution.rules.destination(line.square, die)
    met = {leads_to} if leads_to.jump else set()
    if leads_to.square == goal:
        met.add(Destination(goal, None, goal))
    return _Line(leads_to.square, kept_after(hand, die), line.met | met)
