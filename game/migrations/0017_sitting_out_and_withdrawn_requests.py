from typing import Any

from django.db import migrations, models


def keep_sitting_out(apps: Any, schema_editor: Any) -> None:
    """Leaving a finished game used to be stored only as taking it off a list."""
    unlisted = apps.get_model("game", "Holder").objects.filter(is_listed=False)
    players = apps.get_model("game", "Player").objects.filter(pk__in=unlisted.values("player"))
    players.update(sits_out=True)


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0016_last_use_of_boards"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="is_listed_on_screen",
            field=models.BooleanField(db_default=True, default=True),
        ),
        migrations.AddField(
            model_name="player",
            name="sits_out",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="seatrequest",
            name="is_withdrawn",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.RunPython(keep_sitting_out, migrations.RunPython.noop),
    ]
