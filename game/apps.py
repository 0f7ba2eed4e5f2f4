from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext_lazy as _


class GameConfig(AppConfig):
    name = "game"
    verbose_name = _("Snakes and Ladders")

    def ready(self) -> None:
        # Importing this installs Daphne's reactor, which its own app must do first.
        from daphne.server import reactor  # noqa: PLC0415

        autodiscover_modules("kind")
        # Daphne has no start-up event. Only a server runs its reactor, so only a server gets this.
        reactor.callLater(0, _start_background_work)


def _start_background_work() -> None:
    from game import startup  # noqa: PLC0415  No other command needs to load all of that.

    startup.start()
