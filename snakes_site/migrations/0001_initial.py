import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="KeyDigest",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("first_served_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("last_served_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ("first_served_at",),
                "default_permissions": (),
            },
        ),
    ]
