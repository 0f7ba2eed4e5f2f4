from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0006_tactics"),
    ]

    operations = [
        migrations.AddField(
            model_name="drawnboard",
            name="title",
            field=models.CharField(
                blank=True, db_default="", default="", max_length=40, verbose_name="title"
            ),
        ),
    ]
