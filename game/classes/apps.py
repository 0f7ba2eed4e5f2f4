from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ClassesConfig(AppConfig):
    name = "game.classes"
    label = "classes"
    verbose_name = _("Classes")
