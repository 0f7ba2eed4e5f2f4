"""How long a game lasts, and whether it ends at all."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import count
from typing import Final, NamedTuple

from game.core.board import START, Fault, InvalidBoardError
from game.core.chain import Chain, Row, solve, throws_from
from game.core.odds import odds_for
from game.core.rules import Rules
from game.core.solver import solver

MOST_THROWS: Final = 150
SNAKES_BLAMED: Final = 3
ANSWERS_KEPT: Final = 512


class Figures(NamedTuple):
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
    """One token's, alone on the board."""

    mean_throws: float
    shortest_win: int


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
        raise InvalidBoardError(Fault.TRAP, _snakes_met(stuck, rules) or stuck)
    moves = [[chain.passes[s][end] + chain.keeps[s][end] for end in squares] for s in squares]
    try:
        throws = [mean for (mean,) in solve(moves, [[1.0]] * len(squares))]
    except ZeroDivisionError:  # The way out is so unlikely that it rounds to nothing.
        throws = [float("inf")]
    if not 0 < throws[START] <= MOST_THROWS:
        raise InvalidBoardError(Fault.TOO_LONG, _worst_snakes(squares, throws, rules))
    return Journey(throws[START], distances[chain.goal])


def _distances(origin: int, neighbours: Callable[[int], Iterable[int]]) -> dict[int, int]:
    found, frontier = {origin: 0}, {origin}
    for distance in count(1):
        frontier = {end for square in frontier for end in neighbours(square)} - found.keys()
        if not frontier:
            break
        found |= dict.fromkeys(frontier, distance)
    return found


def _snakes_met(squares: Iterable[int], rules: Rules) -> set[int]:
    throws = (throw for square in squares for _, throw in throws_from(square, rules))
    return {throw.steps[-1] for throw in throws if throw.jump == "snake"}


def _worst_snakes(squares: list[int], throws: Row, rules: Rules) -> list[int]:
    """Those that cost the most throws, beside stopping just short of their heads."""
    needed = dict(zip(squares, throws, strict=False))

    def cost(head: int) -> float:
        near = min(needed, key=lambda square: abs(square - head))
        return needed.get(rules.board.jumps[head], 0) - needed[near]

    return sorted(_snakes_met(squares, rules), key=cost)[-SNAKES_BLAMED:]
