from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0010_supervised_games"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="adding",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
