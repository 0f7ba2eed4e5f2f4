from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from game.common import housekeeping


class ClassesConfig(AppConfig):
    name = "game.classes"
    label = "classes"
    verbose_name = _("Classes")

    def ready(self) -> None:
        from game.classes import supervisor  # noqa: PLC0415  It needs the models.
        from game.classes.services import (  # noqa: PLC0415
            cards,
            counting,
            deletion,
            door,
            teachers,  # noqa: F401  It has receivers.
        )
        from game.play import signals, supervision  # noqa: PLC0415

        supervision.supervisor = supervisor
        signals.games_deleted.connect(counting.forget_results)
        housekeeping.add(counting.store_results, every_seconds=10)
        housekeeping.add(deletion.finish_deletions, every_seconds=2)
        housekeeping.add(cards.end_the_day, every_seconds=600)
        housekeeping.add(door.forget_wrong_numbers, every_seconds=60)
