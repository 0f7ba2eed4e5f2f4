"""Giving chosen pupils another set."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from game.classes.models import Classroom, Level
from game.classes.services.changes import changing
from game.common.errors import RefusedError
from game.questions.choices import OfferedSet
from game.questions.models import Deck


def set_level(*, classroom: Classroom, pupils: Collection[int], chosen: OfferedSet | None) -> None:
    """From their next game they are asked from this set or, without one, from the class's."""
    with changing(classroom) as classroom:
        if classroom.pupils.filter(pk__in=pupils).count() < len(pupils):
            raise RefusedError(_("That pupil is no longer in this class."))
        Level.objects.filter(pupil__in=pupils).delete()
        if chosen:
            deck = Deck.objects.store(chosen.questions, chosen.digest or "", chosen.languages)
            key = "" if chosen.is_stock else chosen.key
            Level.objects.bulk_create(
                Level(pupil_id=one, set_key=key, deck=deck, title=chosen.title) for one in pupils
            )
