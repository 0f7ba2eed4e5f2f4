"""Earlier releases wrote names and titles into the admin's history, where they outlived deletion."""

import json
from typing import Any

from django.db import migrations
from django.db.models import CharField, F, Value
from django.db.models.functions import Cast, Concat


def remove_names(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("admin", "LogEntry").objects.using(schema_editor.connection.alias)
    users = apps.get_model("auth", "User").objects.using(schema_editor.connection.alias)
    number = Concat(Value("#"), F("object_id"), output_field=CharField())
    entries.filter(content_type__model__in=["classroom", "questionset"]).update(object_repr=number)
    user_ids = users.values_list(Cast("pk", CharField()))
    entries.filter(content_type__model="user").exclude(object_id__in=user_ids).update(
        object_repr=number
    )
    for entry in entries.filter(content_type__model="game", change_message__startswith="["):
        messages = json.loads(entry.change_message)
        for message in messages:
            if added := message.get("added"):  # A private link, as "2: Ben". The seat stays.
                added["object"] = added["object"].partition(":")[0]
            if changed := message.get("changed"):  # A name, as "Ben → Benito".
                message["changed"] = {"fields": changed["fields"]}
        entry.change_message = json.dumps(messages)
        entry.save(update_fields=["change_message"])


class Migration(migrations.Migration):
    dependencies = [
        ("snakes_site", "0001_initial"),
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]

    operations = [migrations.RunPython(remove_names, migrations.RunPython.noop)]
