from typing import Final

from django.utils.translation import gettext_lazy as _

from game.common.fields import OneOf
from game.play.forms.games import ChoicesForm

INKS: Final = {"full": _("Full colour"), "low": _("Low ink")}


class PrintForm(ChoicesForm):
    ink = OneOf(INKS, _("Choose full colour or low ink."), "full")
