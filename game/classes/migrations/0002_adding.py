from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classes", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="classroom",
            name="adding",
            field=models.BooleanField(default=False),
        ),
    ]
