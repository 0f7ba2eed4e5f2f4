import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classes", "0007_give_animals"),
        ("questions", "0002_editing_and_last_use"),
    ]

    operations = [
        migrations.CreateModel(
            name="Lesson",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("stored_setup", models.JSONField()),
                ("title", models.CharField(blank=True, max_length=200)),
                ("date", models.DateField()),
                ("goal", models.PositiveIntegerField(blank=True, null=True)),
                ("due", models.DateField(blank=True, null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "ordering": ("pk",),
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Level",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("set_key", models.CharField(blank=True, max_length=12)),
                ("title", models.CharField(max_length=80)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("deck", models.CharField(blank=True, max_length=64)),
                ("throws", models.PositiveIntegerField()),
                ("games", models.PositiveIntegerField()),
                ("wins", models.PositiveIntegerField()),
                ("asked", models.PositiveIntegerField()),
                ("correct", models.PositiveIntegerField()),
                ("last_move", models.BigIntegerField()),
                ("right", models.JSONField()),
                ("wrong", models.JSONField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="classroom",
            name="is_deleted",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="classroom",
            name="set_key",
            field=models.CharField(blank=True, max_length=32),
        ),
        migrations.AddField(
            model_name="classroom",
            name="set_title",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name="place",
            name="is_counted",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="created_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name="table",
            name="ended_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="classroom",
            name="deck",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="questions.deck",
            ),
        ),
        migrations.AddIndex(
            model_name="place",
            index=models.Index(
                condition=models.Q(("is_counted", False)),
                fields=["table"],
                name="place_not_counted",
            ),
        ),
        migrations.AddField(
            model_name="lesson",
            name="classroom",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="lessons",
                to="classes.classroom",
            ),
        ),
        migrations.AddField(
            model_name="lesson",
            name="deck",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="questions.deck",
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="lesson",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="tables",
                to="classes.lesson",
            ),
        ),
        migrations.AddField(
            model_name="level",
            name="deck",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="questions.deck"
            ),
        ),
        migrations.AddField(
            model_name="level",
            name="pupil",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="level",
                to="classes.pupil",
            ),
        ),
        migrations.AddField(
            model_name="result",
            name="place",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="results",
                to="classes.place",
            ),
        ),
    ]
