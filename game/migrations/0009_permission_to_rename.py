from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("game", "0008_fold_names_again")]

    operations = [
        migrations.AlterModelOptions(
            name="game",
            options={
                "permissions": (
                    ("issue_private_link", "Can make a new private link for a player"),
                    ("rename_player", "Can rename a player"),
                ),
                "verbose_name": "game",
                "verbose_name_plural": "games",
            },
        ),
    ]
