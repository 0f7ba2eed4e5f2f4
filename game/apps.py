from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GameConfig(AppConfig):
    name = "game"
    verbose_name = _("Snakes and Ladders")

    def import_models(self) -> None:
        super().import_models()
        import_module("game.push.models")

    def ready(self) -> None:
        # Daphne has no start-up event. Only a server runs its reactor, so only a server gets this.
        import_module("daphne.server").reactor.callLater(0, _start_background_work)


def _start_background_work() -> None:
    import_module("game.startup").start()
