"""How long a game lasts, and whether it can end at all."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import count
from typing import Final, NamedTuple

from game.core.board import START, Fault, InvalidBoardError
from game.core.chain import Chain, Row, solve, throws_from
from game.core.odds import odds_for
from game.core.rules import Rules
from game.core.solver import solver

MOST_THROWS: Final = 150  # A board is refused if one token needs more than this on average.
SNAKES_BLAMED: Final = 3  # That refusal names this many snakes.
ANSWERS_KEPT: Final = 512  # The size of each cache.


class Figures(NamedTuple):
    """The statistics that pages show about a board and its rules."""

    mean_throws: float  # In a whole game, by all of its players.
    shortest_win: int  # The fewest throws that take one token to the goal.
    first_chance: float  # Seat 1's chance of winning, at the start.


@lru_cache(ANSWERS_KEPT)
def figures(rules: Rules) -> Figures:
    """Raises `InvalidBoardError` if the rules are not playable."""
    shortest_win = check_playable(rules).shortest_win
    odds = odds_for(rules)
    return Figures(odds.mean_throws(rules.seats), shortest_win, odds.chances(rules.start)[0])


class Journey(NamedTuple):
    """The throws that one token needs to get from the start to the goal."""

    mean_throws: float
    shortest_win: int  # The fewest that can be enough.


@lru_cache(ANSWERS_KEPT)
def check_playable(rules: Rules) -> Journey:
    """Raises `InvalidBoardError` if a token could get stuck for ever, or for too long."""
    return solver.run(measure_journey, rules)


def reachable_squares(rules: Rules) -> set[int]:
    """Every square on which a token can ever stand."""

    def ends(square: int) -> list[int]:
        outcomes = throws_from(square, rules) if square < rules.board.goal else []
        return [throw.square for _, throw in outcomes]

    return set(_distances(START, ends))


def measure_journey(rules: Rules) -> Journey:
    """Does the work of `check_playable` in the caller's thread, without a cache.

    A job that the solver is running must call this one, because the solver does one job at a time.
    """
    chain = Chain(rules)
    distances = _distances(START, lambda square: chain.ends[square] if square < chain.goal else ())
    squares = sorted(distances.keys() - {chain.goal})
    can_win = _distances(chain.goal, lambda end: (s for s in squares if end in chain.ends[s]))
    if stuck := set(squares) - can_win.keys():
        raise InvalidBoardError(Fault.TRAP, _snakes_in_range(stuck, rules) or stuck)
    moves = [[chain.passes[s][end] + chain.keeps[s][end] for end in squares] for s in squares]
    try:
        throws = [mean for (mean,) in solve(moves, [[1.0]] * len(squares))]
    except ZeroDivisionError:  # Some way to the goal is so unlikely that its chance rounds to 0.
        throws = [float("inf")]
    if not 0 < throws[START] <= MOST_THROWS:
        raise InvalidBoardError(Fault.TOO_LONG, _worst_snakes(squares, throws, rules))
    return Journey(throws[START], distances[chain.goal])


def _distances(origin: int, neighbours: Callable[[int], Iterable[int]]) -> dict[int, int]:
    """The fewest steps from the origin to each square that it leads to (breadth-first search)."""
    found, frontier = {origin: 0}, {origin}
    for distance in count(1):
        frontier = {end for square in frontier for end in neighbours(square)} - found.keys()
        if not frontier:
            break
        found |= dict.fromkeys(frontier, distance)
    return found


def _snakes_in_range(squares: Iterable[int], rules: Rules) -> set[int]:
    """The heads of the snakes that one throw from any of these squares can land on."""
    throws = (throw for square in squares for _, throw in throws_from(square, rules))
    return {throw.steps[-1] for throw in throws if throw.jump == "snake"}


def _worst_snakes(squares: list[int], throws: Row, rules: Rules) -> list[int]:
    """The heads of the snakes that delay a token most.

    A snake's cost is the mean throws needed from its tail, less those needed from the square
    nearest to its head. `throws` gives that mean for each of the `squares`.
    """
    needed = dict(zip(squares, throws, strict=False))

    def cost(head: int) -> float:
        nearest = min(needed, key=lambda square: abs(square - head))
        return needed.get(rules.board.jumps[head], 0) - needed[nearest]

    return sorted(_snakes_in_range(squares, rules), key=cost)[-SNAKES_BLAMED:]
