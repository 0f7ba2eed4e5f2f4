"""Old names in `game.core.odds`: the chances in the kata's game."""

from game.core.odds import Odds, odds_for, solved_boards
from game.core.race import NEGLIGIBLE, SETTLED
from game.core.rules import CLASSIC, Rules, State

__all__ = ["NEGLIGIBLE", "SETTLED", "Chances", "first_seat_odds", "odds_if_solved", "thrower_odds"]

Chances = dict[int, float]


def first_seat_odds(state: State) -> float:
    return odds_for(CLASSIC).chances(state)[0]


def thrower_odds(thrower: int, opponent: int) -> float:
    return first_seat_odds(State((thrower, opponent)))


def odds_if_solved(rules: Rules) -> Odds | None:
    return solved_boards.if_solved(rules)
