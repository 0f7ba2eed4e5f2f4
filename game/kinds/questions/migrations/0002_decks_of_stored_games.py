from typing import Any

from django.db import migrations


def keep_decks(apps: Any, schema_editor: Any) -> None:
    Game, DeckUse = apps.get_model("game", "Game"), apps.get_model("question_games", "DeckUse")
    rows = Game.objects.filter(kind="questions").values_list("pk", "options")
    DeckUse.objects.bulk_create(
        (DeckUse(game_id=pk, deck_id=options["deck"]) for pk, options in rows if options["deck"]),
        batch_size=1000,
    )


class Migration(migrations.Migration):
    dependencies = [("question_games", "0001_initial")]

    operations = [migrations.RunPython(keep_decks)]
