"""One token's moves on a board as a Markov chain, from which `odds` and `lengths` are computed."""

from collections.abc import Iterable, Sequence
from itertools import product
from operator import mul

from game.core.board import START
from game.core.rules import FACES, Outcome, Rules, State

Row = list[float]


def throws_from(square: int, rules: Rules) -> list[Outcome]:
    """The outcome of every possible throw from a square, for seat 1. All are equally likely."""
    state = State((square, *rules.start.squares[1:]))
    return [rules.advance(state, dice) for dice in product(FACES, repeat=rules.dice)]


class Chain:
    """The chances of moving from each square to each other in one throw.

    `passes[a][b]` is the chance that a throw from square a ends on b and passes the turn on.
    `keeps[a][b]` is the chance that it ends there and earns another throw. A winning throw is in
    neither matrix. `ends[a]` holds every square on which a throw from a can end, even the goal.
    """

    def __init__(self, rules: Rules) -> None:
        self.goal = rules.board.goal
        self.passes = [[0.0] * self.goal for _ in range(self.goal)]
        self.keeps = [[0.0] * self.goal for _ in range(self.goal)]
        self.ends: list[set[int]] = []
        for square in range(START, self.goal):
            outcomes = throws_from(square, rules)
            self.ends.append({throw.square for _, throw in outcomes})
            for outcome in outcomes:
                if outcome.state.winner is None:
                    leads_to = self.keeps if outcome.again else self.passes
                    leads_to[square][outcome.throw.square] += 1 / len(outcomes)

    def turns(self) -> tuple[list[Row], Row]:
        """The same chain by whole turns. A turn is all that a player throws before the next does.

        Returns a matrix of the chances that a turn from square a ends on b without winning, and a
        list of the mean number of throws in a turn from each square.
        """
        solved = solve(self.keeps, [[*row, 1.0] for row in self.passes])
        return [row[:-1] for row in solved], [row[-1] for row in solved]


def solve(moves: Sequence[Row], gains: Sequence[Row]) -> list[Row]:
    """Solves the matrix equation X = gains + moves · X, which has one row for each square.

    This is Gaussian elimination, from the last square down. It needs no pivoting, provided that a
    token can leave the chain from every square, sooner or later.
    """
    size = len(moves)
    rows = [[*gain, *move] for gain, move in zip(gains, moves, strict=True)]
    for square in reversed(range(size)):
        chance_of_leaving = 1 - rows[square].pop()
        pivot = rows[square] = [value / chance_of_leaving for value in rows[square]]
        for index in range(square):
            if weight := rows[index].pop():
                rows[index] = _add_multiple(rows[index], weight, pivot)
    # Each row now refers only to lower squares, so the answers follow from the first one up.
    width = len(gains[0])
    solved: list[Row] = []
    for row in rows:
        answer = row[:width]
        for weight, earlier in zip(row[width:], solved, strict=True):
            if weight:
                answer = _add_multiple(answer, weight, earlier)
        solved.append(answer)
    return solved


def dot(left: Iterable[float], right: Iterable[float]) -> float:
    total: float = sum(map(mul, left, right))
    return total


def _add_multiple(row: Row, weight: float, other: Row) -> Row:
    return [value + weight * added for value, added in zip(row, other, strict=True)]
