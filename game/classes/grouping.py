"""Who sits with whom. This is plain Python."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Final, TypeVar

from game.core.rules import SEAT_COUNTS

Person = TypeVar("Person")

FULL_TABLE: Final = SEAT_COUNTS[-1]


def form_tables(
    groups: Iterable[Sequence[Person]], size: int, chance: Random
) -> list[list[Person]]:
    """Fill tables of `size` at random, without splitting a group that shares a device.

    A group that is larger than `size` has a table of its own. Somebody who would be left alone
    joins the smallest table, unless all are full or tables of one were asked for.
    """
    waiting = list(groups)
    chance.shuffle(waiting)
    tables: list[list[Person]] = []
    for group in sorted(waiting, key=len, reverse=True):
        roomy = next((table for table in tables if len(table) + len(group) <= size), None)
        if roomy is None:
            tables.append(list(group))
        else:
            roomy.extend(group)
    if size > 1 and len(tables) > 1 and len(tables[-1]) == 1:
        smallest = min(tables[:-1], key=len)
        if len(smallest) < FULL_TABLE:
            smallest.extend(tables.pop())
    for table in tables:
        chance.shuffle(table)
    chance.shuffle(tables)
    return tables


def needs_robot(pupils: int, size: int) -> bool:
    """Robot joins a pupil who is alone, and every table of a class that chose to play it."""
    return pupils == 1 or (size == 1 and pupils < FULL_TABLE)
