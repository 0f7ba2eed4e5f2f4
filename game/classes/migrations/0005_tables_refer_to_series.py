import django.db.models.deletion
from django.db import migrations, models

NOW_IN_SETUP = (
    "kind",
    "dice",
    "finish",
    "side",
    "jumps",
    "board_choice",
    "counting",
    "adding",
    "robots",
)


class Migration(migrations.Migration):
    dependencies = [("classes", "0004_fill_stored_setup")]

    operations = [
        *(migrations.RemoveField("classroom", name) for name in NOW_IN_SETUP),
        migrations.AlterField(
            "table",
            "series",
            models.OneToOneField(
                db_column="series", on_delete=django.db.models.deletion.CASCADE, to="game.series"
            ),
        ),
    ]
