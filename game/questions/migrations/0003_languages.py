from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("questions", "0002_editing_and_last_use")]

    operations = [
        migrations.AddField(
            model_name="deck",
            name="answer_language",
            field=models.CharField(blank=True, default="", max_length=35),
        ),
        migrations.AddField(
            model_name="deck",
            name="question_language",
            field=models.CharField(blank=True, default="", max_length=35),
        ),
    ]
