import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [("game", "0014_no_columns_of_one_kind"), ("questions", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="DeckUse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "deck",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="uses",
                        to="questions.deck",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deck_uses",
                        to="game.game",
                    ),
                ),
            ],
            options={"default_permissions": ()},
        ),
    ]
