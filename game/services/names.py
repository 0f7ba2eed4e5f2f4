"""Changing a person's name."""

from game.errors import DeclinedError, Why
from game.names import fold
from game.records import Record
from game.services.changes import correcting, series_rows


def rename(*, game: Record, label: int, name: str) -> None:
    """Give the person with this label a new name, or none, in every game of their series.

    The name must have been cleaned by `NameField`. This does not ask who wants the change. A
    caller that must check should do so in its own `correcting` block, and call this inside it.
    """
    with correcting(game):
        if not series_rows(game, [label]).update(name=name, search_name=fold(name)):
            raise DeclinedError(Why.NOT_YOUR_SEAT)
