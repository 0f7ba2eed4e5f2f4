from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "snakes_site"

    def ready(self) -> None:
        # These need the models. Importing `logins` connects its signal receivers.
        from snakes_site import jobs, logins  # noqa: F401, PLC0415

        jobs.add()
