"""What the dice did to each player, beside what fair dice do on average from the same squares."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Final, NamedTuple

from game.core.chain import throws_from
from game.core.rules import Outcome, Rules, Throw

EVENTS: Final[dict[str, Callable[[Rules, Throw], bool]]] = {
    "again": lambda rules, throw: rules.throws_again(throw.dice),
    "ladders": lambda rules, throw: throw.jump == "ladder",
    "snakes": lambda rules, throw: throw.jump == "snake",
}


class Tally(NamedTuple):
    got: int
    expected: float


def luck(rules: Rules, history: Sequence[Outcome]) -> list[dict[str, Tally]]:
    """For each seat, a tally of each of the `EVENTS`."""

    @cache
    def chances(square: int) -> list[float]:
        throws = [throw for _, throw in throws_from(square, rules)]
        return [sum(is_(rules, one) for one in throws) / len(throws) for is_ in EVENTS.values()]

    tallies = [dict.fromkeys(EVENTS, Tally(0, 0.0)) for _ in rules.seat_numbers]
    before = rules.start
    for after, throw in history:
        own = tallies[throw.seat - 1]
        for event, chance in zip(EVENTS, chances(before.square_of(throw.seat)), strict=True):
            got, expected = own[event]
            own[event] = Tally(got + EVENTS[event](rules, throw), expected + chance)
        before = after
    return tallies
