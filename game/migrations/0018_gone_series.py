from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0017_sitting_out_and_withdrawn_requests"),
    ]

    operations = [
        migrations.AlterField(
            model_name="series",
            name="hold",
            field=models.CharField(
                blank=True,
                choices=[("paused", "Paused"), ("ended", "Ended"), ("gone", "Deleted")],
                db_index=True,
                max_length=6,
            ),
        ),
    ]
