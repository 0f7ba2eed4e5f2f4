"""Boards and simulated games that the tests of Tactics share."""

from game.core.board import Board, InvalidBoardError
from game.core.lengths import check_playable
from game.core.rules import FINISHES
from game.core.tactics.rules import hand_of, next_hand, tactics_rules
from game.core.tactics.solution import solution_for

CLASSIC = tactics_rules()
TINY = Board(5, {3: 12, 9: 18, 14: 4, 23: 7})

# Every die leads from the start to 18. The only way on is a 1, down the snake to 8, and then a 2.
# A player who takes the furthest die goes down that snake only with 1, 1, 1, and so still holds a 1
# on square 8, which climbs back to 18.
LOOP = Board(7, {
    **dict.fromkeys([1, 2, 3, 4, 5, 6, 9, 11, 12, 13, 14, 20, 21, 22, 23, 24], 18),
    19: 8, 15: 49, 16: 49,
})  # fmt: skip

# Two sixes from the start miss every ladder to the goal. The token then faces four walls of five
# snakes, and needs four sixes in a row from square 76.
WALLS = Board(10, {
    **{square: 100 for square in range(1, 12) if square != 6},
    **{square: 76 for square in range(77, 100) if square not in (82, 88, 94)},
})  # fmt: skip


def deal(rules, chance):
    return [hand_of(chance.choices(range(1, 7), k=3)) for _ in rules.seat_numbers]


def play(rules, robots, hands, chance, state=None, most_moves=20_000):
    """Plays to the end, and returns the winner and each move's die played and face drawn."""
    solution, state, hands, moves = solution_for(rules), state or rules.start, list(hands), []
    while not state.winner:
        assert len(moves) < most_moves, "The game does not end"
        index = state.turn - 1
        die, drawn = (
            robots[index](solution, state.squares[index], hands[index]),
            chance.randint(1, 6),
        )
        hands[index] = next_hand(hands[index], die, drawn)
        state = rules.advance(state, (die,)).state
        moves.append((die, drawn))
    return state.winner, moves


def any_valid_rules(chance):
    """A small board whose jumps come in runs, which is what makes walls, loops and dead ends."""
    while True:
        side = chance.choice([5, 5, 6, 7])
        goal, starts = side * side, set()
        for _ in range(chance.randint(0, side)):
            first = chance.randrange(1, goal)
            starts.update(range(first, min(goal, first + chance.randint(1, 6))))
        ends = chance.sample(sorted(set(range(1, goal + 1)) - starts), k=1) + [
            square for square in chance.sample(range(1, goal), k=4) if square not in starts
        ]
        try:
            board = Board(side, {start: chance.choice(ends) for start in sorted(starts)})
            rules = tactics_rules(chance.randint(2, 6), finish=chance.choice(FINISHES), board=board)
            check_playable(rules)
        except InvalidBoardError:
            continue
        return rules
