from importlib import import_module
from threading import Thread

from django.apps import AppConfig
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from game.core.odds import odds_for
from game.core.rules import CLASSIC
from game.core.solver import solver
from game.drawing.art import art_for


class GameConfig(AppConfig):
    name = "game"
    verbose_name = _("Snakes and Ladders")

    def import_models(self) -> None:
        super().import_models()
        import_module("game.push.models")

    def ready(self) -> None:
        # Daphne has no start-up event, but it alone runs its reactor: no other command gets here.
        import_module("daphne.server").reactor.callLater(0, _start_background_work)


def _start_background_work() -> None:
    solver.works_apart = True
    Thread(target=_prepare_classic, daemon=True).start()
    import_module("game.live.hub").hub()
    if settings.SNAKES_PUSH:
        import_module("game.push.sender").start()


def _prepare_classic() -> None:
    """Nearly always before the first visitor needs it."""
    art_for(CLASSIC.board)
    odds_for(CLASSIC)
