import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("game", "0013_fill_series_and_options")]

    operations = [
        *(
            migrations.RemoveField("game", name)
            for name in (
                "counting",
                "adding",
                "deck",
                "seed",
                "dealt",
                "robots",
                "supervisor",
                "hold",
            )
        ),
        migrations.RenameField("game", "level", "counting"),
        migrations.AlterField(
            "game", "kind", models.CharField(default="plain", max_length=20, verbose_name="kind")
        ),
        migrations.AlterField(
            "game",
            "series",
            models.ForeignKey(
                db_column="series",
                on_delete=django.db.models.deletion.PROTECT,
                related_name="games",
                to="game.series",
            ),
        ),
        migrations.AlterField("player", "label", models.PositiveSmallIntegerField()),
        migrations.AlterField("player", "token", models.CharField(max_length=8)),
    ]
