import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import game.common.codes
import game.desk.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Desk",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "owner",
                    models.CharField(
                        default=game.desk.models.new_desk_id, max_length=64, unique=True
                    ),
                ),
                (
                    "link_key",
                    models.CharField(default=game.common.codes.new_link_key, max_length=16),
                ),
                ("kept_key", models.CharField(blank=True, max_length=16)),
                ("creator", models.CharField(blank=True, max_length=32)),
                (
                    "created_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="SignIn",
            fields=[
                ("browser", models.CharField(max_length=64, primary_key=True, serialize=False)),
                (
                    "desk",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sign_ins",
                        to="desk.desk",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
