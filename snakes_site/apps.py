from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "snakes_site"

    def ready(self) -> None:
        import_module("snakes_site.logins")  # Importing it connects its signal receiver.
