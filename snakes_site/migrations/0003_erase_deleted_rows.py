"""Earlier releases could leave deleted rows in the unused space of SQLite's file."""

from typing import Any

from django.db import migrations


def vacuum(apps: Any, schema_editor: Any) -> None:
    if schema_editor.connection.vendor == "sqlite":
        schema_editor.execute("VACUUM")


class Migration(migrations.Migration):
    atomic = False  # VACUUM cannot run in a transaction.

    dependencies = [("snakes_site", "0002_no_names_in_history")]

    operations = [migrations.RunPython(vacuum, migrations.RunPython.noop)]
