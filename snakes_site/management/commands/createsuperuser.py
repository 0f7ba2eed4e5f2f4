from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from snakes_site.management import database, preparation


class Command(createsuperuser.Command):
    """Django's command, extended to create the database if `serve` has not run yet."""

    def execute(self, *args: Any, **options: Any) -> Any:
        if database.is_empty() and preparation.migrate():
            self.stdout.write(f"Began a new database: {database.name()}")
        return super().execute(*args, **options)
