from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ClassesConfig(AppConfig):
    name = "game.classes"
    label = "classes"
    verbose_name = _("Classes")

    def ready(self) -> None:
        from game.classes import supervisor  # noqa: PLC0415  It needs the models.
        from game.classes.services import teachers  # noqa: F401, PLC0415  It has receivers.
        from game.play import supervision  # noqa: PLC0415

        supervision.supervisor = supervisor
