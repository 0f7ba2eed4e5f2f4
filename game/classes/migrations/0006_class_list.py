import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import game.common.codes


class Migration(migrations.Migration):
    dependencies = [
        ("classes", "0005_tables_refer_to_series"),
    ]

    operations = [
        migrations.CreateModel(
            name="WrongNumber",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("creator", models.CharField(blank=True, max_length=32)),
                ("browser", models.CharField(max_length=64)),
                (
                    "created_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="classroom",
            name="number",
            field=models.PositiveIntegerField(editable=False, null=True, unique=True),
        ),
        migrations.AddField(
            model_name="classroom",
            name="number_lapses_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="place",
            name="is_vacated",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="pupil",
            name="animal_number",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="pupil",
            name="came_by_card",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="pupil",
            name="is_renamed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="pupil",
            name="gone_until",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="pupil",
            name="is_provisional",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="pupil",
            name="link_key",
            field=models.CharField(default=game.common.codes.new_link_key, max_length=16),
        ),
        migrations.AddField(
            model_name="pupil",
            name="signed_in_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.CreateModel(
            name="CardHolder",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("browser", models.CharField(db_index=True, max_length=64)),
                (
                    "pupil",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="card_holders",
                        to="classes.pupil",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Dismissal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("browser", models.CharField(max_length=64)),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("removed", "Your teacher has taken your name off the class list."),
                            (
                                "refused",
                                "Your teacher said no to this device. Ask them what to do.",
                            ),
                            ("moved", "Your place has moved to another device."),
                            ("gone", "Your teacher has marked you as gone for the day."),
                            (
                                "voided",
                                "Your card no longer works. Ask your teacher for the new one.",
                            ),
                        ],
                        max_length=7,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "classroom",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="dismissals",
                        to="classes.classroom",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
