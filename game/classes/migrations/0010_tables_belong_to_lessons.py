from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("classes", "0009_fill_lessons")]

    operations = [
        migrations.AlterField(
            model_name="table",
            name="lesson",
            field=models.ForeignKey(
                on_delete=models.CASCADE, related_name="tables", to="classes.lesson"
            ),
        ),
    ]
