import json
from typing import Any

import django.utils.timezone
from django.db import migrations, models

from game.core.questions import Question
from game.questions.search import search_words


def index_questions(apps: Any, schema_editor: Any) -> None:
    sets = apps.get_model("questions", "QuestionSet").objects.using(schema_editor.connection.alias)
    for pk in list(sets.values_list("pk", flat=True)):
        content = sets.values_list("deck__content", flat=True).get(pk=pk)
        words = search_words(map(Question.from_json, json.loads(content)))
        sets.filter(pk=pk).update(search_words=words)


class Migration(migrations.Migration):
    dependencies = [("questions", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("creator", models.CharField(max_length=32)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("size", models.PositiveIntegerField()),
            ],
            options={"default_permissions": ()},
        ),
        # Nobody knows when the existing sets were last used, so they count as used today.
        migrations.AddField(
            model_name="questionset",
            name="used_at",
            field=models.DateTimeField(default=django.utils.timezone.now, verbose_name="last used"),
        ),
        migrations.AddField(
            model_name="questionset",
            name="search_words",
            field=models.TextField(default="", editable=False),
        ),
        migrations.RunPython(index_questions, migrations.RunPython.noop),
    ]
