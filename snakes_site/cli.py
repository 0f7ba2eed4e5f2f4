"""The command line, both as `manage.py` and as the installed `snakes-ladders`."""

import os
import secrets
import sys
from importlib import import_module

from django import db
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from snakes_site.version import version


def main() -> None:
    if "--version" in sys.argv:  # Django would print its own.
        print(version())
        return
    command = sys.argv[1:2]
    if command == ["runserver"]:
        os.environ.setdefault("SNAKES_DEBUG", "true")
    elif command == ["serve"]:
        os.environ["SNAKES_DEBUG"] = "false"
    elif command == ["restore"]:
        # A throwaway key lets restore run when the key file is missing or damaged.
        os.environ["SNAKES_SECRET_KEY"] = secrets.token_urlsafe()
    try:
        # Django would hide a bad setting behind "Unknown command", or show it as a traceback.
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "snakes_site.settings"))
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    try:
        execute_from_command_line()
    except KeyboardInterrupt:
        sys.exit(130)
    except db.Error as error:
        if "--traceback" in sys.argv:
            raise
        from snakes_site.management import database  # noqa: PLC0415  It needs the models.

        sys.exit(database.explain(error))
