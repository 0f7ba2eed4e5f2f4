from typing import Any

from django.db import migrations
from django.db.models import F, Max

TOKENS = ("star", "moon", "leaf", "sun", "heart", "cloud")


def fill_series(apps: Any, schema_editor: Any) -> None:
    Game, Series = apps.get_model("game", "Game"), apps.get_model("game", "Series")
    rows = Game.objects.values_list("series").annotate(Max("supervisor"), Max("hold")).order_by()
    Series.objects.bulk_create(
        (Series(code, bool(supervisor), hold) for code, supervisor, hold in rows), batch_size=1000
    )


def fill_options(apps: Any, schema_editor: Any) -> None:
    Game = apps.get_model("game", "Game")
    Game.objects.filter(counting=True).update(level="on")
    Game.objects.filter(adding=True).update(level="add")
    games = list(Game.objects.exclude(kind="plain").only("kind", "deck", "seed", "dealt", "robots"))
    for game in games:
        if game.kind == "questions":
            game.options, game.deal = {"deck": game.deck_id}, {"seed": game.seed}
        else:
            game.options = {"robots": game.robots}
            game.deal = {"hands": game.dealt} if game.dealt else {}
    Game.objects.bulk_update(games, ["options", "deal"], batch_size=200)


def fill_players(apps: Any, schema_editor: Any) -> None:
    """The first release stored neither a label nor a token."""
    Player = apps.get_model("game", "Player")
    Player.objects.filter(label=None).update(label=F("seat"))
    for label, token in enumerate(TOKENS, 1):
        Player.objects.filter(label=label, token="").update(token=token)


class Migration(migrations.Migration):
    dependencies = [("game", "0012_series_and_options")]

    operations = [
        migrations.RunPython(fill_series),
        migrations.RunPython(fill_options),
        migrations.RunPython(fill_players),
    ]
