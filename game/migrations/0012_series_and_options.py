"""Adds the columns that the next migration fills. PostgreSQL cannot do both in one transaction."""

from django.db import migrations, models

import game.common.codes


class Migration(migrations.Migration):
    dependencies = [("game", "0011_adding")]

    operations = [
        migrations.CreateModel(
            name="Series",
            fields=[
                (
                    "code",
                    models.CharField(
                        default=game.common.codes.new_code,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("is_supervised", models.BooleanField(default=False)),
                (
                    "hold",
                    models.CharField(
                        blank=True, choices=[("paused", "Paused"), ("ended", "Ended")], max_length=6
                    ),
                ),
            ],
            options={"default_permissions": ()},
        ),
        migrations.AddField("game", "options", models.JSONField(blank=True, default=dict)),
        migrations.AddField("game", "deal", models.JSONField(blank=True, default=dict)),
        migrations.AddField(
            "game",
            "level",
            models.CharField(
                blank=True, choices=[("on", "counting"), ("add", "adding")], max_length=3
            ),
        ),
        # These tables now belong to the `push` app.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.DeleteModel("Notice"),
                migrations.DeleteModel("Subscription"),
            ]
        ),
    ]
