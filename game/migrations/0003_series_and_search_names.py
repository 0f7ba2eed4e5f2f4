"""Fills in what the first release's games left unsaid."""

from collections import Counter
from typing import Any

from django.db import migrations
from django.db.models import Count, F, Max

from game.common.names import fold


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


def count_faces(apps: Any, schema_editor: Any) -> None:
    """Or the first visitor to the page about the dice would wait for it."""

    def faces(moves: Any) -> Counter[str]:
        counts: Counter[str] = Counter()
        for *dice, count in moves.order_by().values_list("die1", "die2").annotate(n=Count("*")):
            for face in dice:
                counts[str(face)] += count
        return counts

    moves = apps.get_model("game", "Move").objects
    if last := moves.aggregate(last=Max("pk"))["last"]:
        robots = faces(moves.filter(game__players__seat=F("seat"), game__players__is_computer=True))
        apps.get_model("game", "FaceCounts").objects.create(
            pk=1, last_move=last, people=faces(moves) - robots, robots=robots
        )


class Migration(migrations.Migration):
    dependencies = [("game", "0002_rules_and_seats")]

    operations = [migrations.RunPython(fill_in), migrations.RunPython(count_faces)]
