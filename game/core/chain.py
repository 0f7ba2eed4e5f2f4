"""One token's way round a board, as a Markov chain. Odds and lengths are both read from it."""

from collections.abc import Iterable, Sequence
from itertools import product
from operator import mul

from game.core.board import START
from game.core.rules import FACES, Outcome, Rules, State

Row = list[float]


def throws_from(square: int, rules: Rules) -> list[Outcome]:
    """Every equally likely throw of seat 1 from a square."""
    state = State((square, *rules.start.squares[1:]))
    return [rules.advance(state, dice) for dice in product(FACES, repeat=rules.dice)]


class Chain:
    """A turn is one throw, and all those that follow it before the next player's."""

    def __init__(self, rules: Rules) -> None:
        self.goal = rules.board.goal
        # From each square: the chance of each end of a throw that passes the turn, or keeps it.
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
        """From each square: where a turn that does not win ends, and its mean number of throws."""
        solved = solve(self.keeps, [[*row, 1.0] for row in self.passes])
        return [row[:-1] for row in solved], [row[-1] for row in solved]


def solve(moves: Sequence[Row], gains: Sequence[Row]) -> list[Row]:
    """The X for which X = gains + moves · X, by elimination from the last square down.

    No pivoting is needed while a token can leave the chain from every square.
    """
    size = len(moves)
    rows = [[*gain, *move] for gain, move in zip(gains, moves, strict=True)]
    for square in reversed(range(size)):
        leaves = 1 - rows[square].pop()
        pivot = rows[square] = [value / leaves for value in rows[square]]
        for index in range(square):
            if weight := rows[index].pop():
                rows[index] = _plus(rows[index], weight, pivot)
    width = len(gains[0])
    solved: list[Row] = []
    for row in rows:
        answer = row[:width]
        for weight, earlier in zip(row[width:], solved, strict=True):
            if weight:
                answer = _plus(answer, weight, earlier)
        solved.append(answer)
    return solved


def dot(left: Iterable[float], right: Iterable[float]) -> float:
    total: float = sum(map(mul, left, right))
    return total


def _plus(row: Row, weight: float, other: Row) -> Row:
    return [value + weight * added for value, added in zip(row, other, strict=True)]
