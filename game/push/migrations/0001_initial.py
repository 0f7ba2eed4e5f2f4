"""The `game` app made these tables, and this app takes them over as they are."""

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [("game", "0012_series_and_options")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Subscription",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        ("browser", models.CharField(db_index=True, max_length=64)),
                        ("endpoint", models.CharField(max_length=2000, unique=True)),
                        ("service", models.CharField(max_length=16)),
                        ("p256dh", models.CharField(max_length=87)),
                        ("auth", models.CharField(max_length=22)),
                        ("language", models.CharField(max_length=8)),
                        ("site", models.CharField(max_length=255)),
                        ("failures", models.PositiveSmallIntegerField(default=0)),
                        ("paused_until", models.DateTimeField(default=django.utils.timezone.now)),
                    ],
                    options={
                        "db_table": "game_subscription",
                        "default_permissions": (),
                    },
                ),
                migrations.CreateModel(
                    name="Notice",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        ("code", models.CharField(max_length=12)),
                        ("series", models.CharField(max_length=12)),
                        ("occasion", models.CharField(max_length=8)),
                        ("created_at", models.DateTimeField()),
                        ("due_at", models.DateTimeField(db_index=True)),
                        (
                            "subscription",
                            models.ForeignKey(
                                db_constraint=False,
                                db_index=False,
                                on_delete=django.db.models.deletion.CASCADE,
                                to="push.subscription",
                            ),
                        ),
                    ],
                    options={
                        "db_table": "game_notice",
                        "default_permissions": (),
                        "constraints": [
                            models.UniqueConstraint(
                                fields=("subscription", "series"), name="notice_latest_only"
                            )
                        ],
                    },
                ),
            ]
        )
    ]
