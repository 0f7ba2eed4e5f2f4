"""`fold` has changed, so the names and titles that were stored for searching are folded again."""

from typing import Any

from django.db import migrations

from game.common.names import fold

SEARCHED = [
    ("game.Player", "name", "search_name"),
    ("questions.QuestionSet", "title", "search_title"),
]


def fold_again(apps: Any, schema_editor: Any) -> None:
    for label, original, folded in SEARCHED:
        model = apps.get_model(label)
        rows = model.objects.values_list("pk", original, folded).iterator()
        changed = [(fold(text), pk) for pk, text, stored in rows if fold(text) != stored]
        with schema_editor.connection.cursor() as cursor:  # `bulk_update` would take minutes.
            update = f"UPDATE {model._meta.db_table} SET {folded} = %s WHERE id = %s"  # noqa: S608
            cursor.executemany(update, changed)


class Migration(migrations.Migration):
    dependencies = [("game", "0007_board_titles"), ("questions", "0001_initial")]

    operations = [migrations.RunPython(fold_again, migrations.RunPython.noop)]
