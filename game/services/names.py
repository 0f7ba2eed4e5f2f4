"""Changing a person's name."""

from django.db.models.functions import Coalesce

from game.errors import DeclinedError, Why
from game.models import Player
from game.names import fold
from game.records import Record
from game.services.changes import correcting


def rename(*, game: Record, label: int, name: str) -> None:
    """Give the person with this label a new name, or none, in every game of their series.

    The name must have been cleaned by `NameField`. This does not ask who wants the change. A
    caller that must check should do so in its own `correcting` block, and call this inside it.
    """
    with correcting(game):
        # Robot takes over the label of somebody who has left, and keeps its own name.
        people = Player.objects.filter(game__series=game.series, is_computer=False)
        rows = people.alias(person=Coalesce("label", "seat")).filter(person=label)
        if not rows.update(name=name, search_name=fold(name)):
            raise DeclinedError(Why.NOT_YOUR_SEAT)
