import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0014_no_columns_of_one_kind"),
    ]

    operations = [
        migrations.CreateModel(
            name="LostSeat",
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
                        choices=[("freed", "Freed"), ("withdrawn", "Withdrawn")], max_length=9
                    ),
                ),
                (
                    "series",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lost_seats",
                        to="game.series",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("series", "browser"), name="lost_seat_once_per_series"
                    )
                ],
            },
        ),
    ]
