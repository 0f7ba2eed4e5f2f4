from typing import Any

from django.core.management.base import BaseCommand

from snakes_site.management import secret_key


class Command(BaseCommand):
    help = "Stop the warning about a changed secret key, if you changed it on purpose."

    def handle(self, **options: Any) -> None:
        secret_key.accept()
        self.stdout.write("The database now expects this secret key.")
