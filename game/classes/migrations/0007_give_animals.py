from collections import Counter
from typing import Any

from django.db import migrations


def give_animals(apps: Any, schema_editor: Any) -> None:
    Pupil, given = apps.get_model("classes", "Pupil"), Counter[int]()
    pupils = list(Pupil.objects.order_by("pk"))
    for pupil in pupils:
        pupil.animal_number = given[pupil.classroom_id]
        given[pupil.classroom_id] += 1
    Pupil.objects.bulk_update(pupils, ["animal_number"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("classes", "0006_class_list")]

    operations = [migrations.RunPython(give_animals)]
