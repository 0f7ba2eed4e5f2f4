"""Boards get a title to search and a time of last use.

Nobody knows when the existing ones were last used, so they count as used now, and none goes early.
"""

from typing import Any

from django.db import migrations, models
from django.utils import timezone

from game.common.names import fold


def fold_titles(apps: Any, schema_editor: Any) -> None:
    titled = apps.get_model("game.DrawnBoard").objects.exclude(title="")
    changes = [(fold(title), pk) for pk, title in titled.values_list("pk", "title")]
    with schema_editor.connection.cursor() as cursor:
        cursor.executemany("UPDATE game_drawnboard SET search_title = %s WHERE id = %s", changes)


class Migration(migrations.Migration):
    dependencies = [("game", "0015_lost_seats")]

    operations = [
        migrations.AddField(
            "drawnboard", "search_title", models.TextField(default="", editable=False)
        ),
        migrations.AddField(
            "drawnboard", "used_at", models.DateTimeField("last used", default=timezone.now)
        ),
        migrations.RunPython(fold_titles, migrations.RunPython.noop),
    ]
