from typing import Any

from django.db import migrations

COPIED = ("kind", "dice", "finish", "side", "jumps", "board_choice")


def fill_setups(apps: Any, schema_editor: Any) -> None:
    for classroom in apps.get_model("classes", "Classroom").objects.all():
        options = {
            "questions": {"deck": classroom.deck_id},
            "tactics": {"robots": classroom.robots},
        }
        classroom.stored_setup = {name: getattr(classroom, name) for name in COPIED} | {
            "seats": 2,
            "counting": "add" if classroom.adding else "on" if classroom.counting else "",
            "options": options.get(classroom.kind, {}),
        }
        classroom.save(update_fields=["stored_setup"])


def add_missing_series(apps: Any, schema_editor: Any) -> None:
    """The host may have deleted every game of a table."""
    Table, Series = apps.get_model("classes", "Table"), apps.get_model("game", "Series")
    codes = Table.objects.exclude(series__in=Series.objects.values("pk")).values_list("series")
    Series.objects.bulk_create(Series(code, is_supervised=True, hold="ended") for (code,) in codes)


class Migration(migrations.Migration):
    dependencies = [("classes", "0003_stored_setup")]

    operations = [migrations.RunPython(fill_setups), migrations.RunPython(add_missing_series)]
