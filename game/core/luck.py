"""Counts each player's extra throws, ladders and snakes, to compare with what fair dice give."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Final, NamedTuple

from game.core.chain import throws_from
from game.core.rules import Outcome, Rules, Throw

# The events that are counted, each with a test of whether it happened in a throw.
EVENTS: Final[dict[str, Callable[[Rules, Throw], bool]]] = {
    "again": lambda rules, throw: rules.throws_again(throw.dice),
    "ladders": lambda rules, throw: throw.jump == "ladder",
    "snakes": lambda rules, throw: throw.jump == "snake",
}


class Tally(NamedTuple):
    got: int  # How many times the event happened.
    expected: float  # The mean for fair dice, thrown from the squares that the player threw from.


def luck(rules: Rules, history: Sequence[Outcome]) -> list[dict[str, Tally]]:
    """Returns a dictionary for each seat, with a tally for each of the `EVENTS`."""

    @cache
    def chances(square: int) -> list[float]:
        """The chance of each event in one throw from this square."""
        throws = [throw for _, throw in throws_from(square, rules)]
        return [
            sum(happened(rules, one) for one in throws) / len(throws)
            for happened in EVENTS.values()
        ]

    tallies = [dict.fromkeys(EVENTS, Tally(0, 0.0)) for _ in rules.seat_numbers]
    before = rules.start
    for after, throw in history:
        seat_tallies = tallies[throw.seat - 1]
        for event, chance in zip(EVENTS, chances(before.square_of(throw.seat)), strict=True):
            got, expected = seat_tallies[event]
            seat_tallies[event] = Tally(got + EVENTS[event](rules, throw), expected + chance)
        before = after
    return tallies
