from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("classes", "0002_adding"), ("game", "0014_no_columns_of_one_kind")]

    operations = [
        migrations.AddField(
            "classroom", "stored_setup", models.JSONField(default=dict), preserve_default=False
        ),
    ]
