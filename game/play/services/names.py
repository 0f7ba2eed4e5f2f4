"""Changing a person's name."""

from collections.abc import Mapping

from game.common.errors import RefusedError
from game.common.names import fold
from game.play import refusals
from game.play.records import Record
from game.play.services.changes import correcting, own_seats, series_rows


def rename(*, game: Record, label: int, name: str) -> None:
    """Give the person with this label a new name, or none, in every game of their series.

    The name must have been cleaned by `NameField`. This does not ask who wants the change. A
    caller that must check should do so in its own `correcting` block, and call this inside it.
    """
    with correcting(game):
        if not series_rows(game, [label]).update(name=name, search_name=fold(name)):
            raise RefusedError(refusals.NOT_YOUR_SEAT)


def change_names(*, game: Record, browser: str, names: Mapping[int, str]) -> None:
    """A player renames their own seats. Anybody can tap a big screen, so it only empties names."""
    with correcting(game) as game:
        for seat, name in names.items():
            named = game.seat(seat)
            if game.is_big_screen(browser):
                is_allowed = not name and named and not named.is_computer
            else:
                is_allowed = named in own_seats(game, browser)
            if not (named and is_allowed):
                raise RefusedError(refusals.NOT_YOUR_SEAT)
            rename(game=game, label=named.label, name=name)
