"""Fills in what the first release's games left unsaid."""

from typing import Any

from django.db import migrations
from django.db.models import F

from game.names import fold


def fill_in(apps: Any, schema_editor: Any) -> None:
    games, players = (apps.get_model("game", name).objects for name in ("Game", "Player"))
    games.update(series=F("code"), resumed_at=F("created_at"))

    # A rematch swapped the seats, so in every second game of a series the labels are swapped.
    place: dict[int, tuple[str, bool]] = {}
    rematches = []
    for pk, code, previous in games.order_by("pk").values_list("pk", "code", "previous"):
        series, swapped = place.get(previous, (code, True))
        place[pk] = series, not swapped
        if previous:
            rematches.append(pk)

    names = players.exclude(name="").values_list("name", "pk")
    with schema_editor.connection.cursor() as cursor:  # `bulk_update` would take minutes.
        cursor.executemany(
            "UPDATE game_game SET series = %s WHERE id = %s",
            [(place[pk][0], pk) for pk in rematches],
        )
        cursor.executemany(
            "UPDATE game_player SET label = 3 - seat WHERE game_id = %s",
            [(pk,) for pk in rematches if place[pk][1]],
        )
        cursor.executemany(
            "UPDATE game_player SET search_name = %s WHERE id = %s",
            [(fold(name), pk) for name, pk in names],
        )


class Migration(migrations.Migration):
    dependencies = [("game", "0002_rules_and_seats")]

    operations = [migrations.RunPython(fill_in)]
