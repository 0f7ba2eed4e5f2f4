"""Deleting a class. One short transaction hides it, and its many rows go afterwards."""

import logging

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import translation
from django.utils.translation import gettext as _

from game.classes.models import Classroom, Lesson, Level
from game.classes.services.changes import announce
from game.common.locks import lock
from game.common.names import fold
from game.models import Hold, Series
from game.play.services import supervised
from game.play.services.deletion import delete_games
from game.questions.models import Deck, QuestionSet

logger = logging.getLogger(__name__)


def delete_classes(classrooms: QuerySet[Classroom], *, quietly: bool = False) -> int:
    """Make classes and their games vanish for everybody. Return how many there were.

    `finish_deletions` erases them. With `quietly`, open pages find out at their next check.
    """
    doomed = list(classrooms)
    for classroom in doomed:
        with transaction.atomic():
            lock(classroom.code)
            series = Series.objects.filter(table__classroom=classroom)
            supervised.set_hold(series, Hold.GONE, quietly=quietly)
            _retitle_practice_sets(classroom)
            classroom.teachers.all().delete()
            classroom.pupils.update(browser="")
            row = Classroom.objects.filter(pk=classroom.pk)
            row.update(is_deleted=True, title="", search_title="", number=None)
            if not quietly:
                announce(classroom.code)
        logger.info("Class %s deleted", classroom.code)
    return len(doomed)


def finish_deletions() -> None:
    """A server repeats this. The class's row goes last, so that a kill loses no work to do."""
    for classroom in Classroom.with_deleted.filter(is_deleted=True):
        decks = {classroom.deck_id, *classroom.games().values_list("deck_uses__deck", flat=True)}
        decks |= {*Lesson.objects.filter(classroom=classroom).values_list("deck", flat=True)}
        decks |= {*Level.objects.filter(pupil__classroom=classroom).values_list("deck", flat=True)}
        delete_games(games=classroom.games(), quietly=True)  # In short transactions.
        with transaction.atomic():
            lock(classroom.code)
            Series.objects.filter(table__classroom=classroom).delete()
            Classroom.with_deleted.filter(pk=classroom.pk).delete()
            Deck.objects.filter(pk__in=decks - {None}).delete_unused()


def _retitle_practice_sets(classroom: Classroom) -> None:
    """Sets of the most missed questions that earlier releases made are named after their class."""
    has_namesake = Classroom.objects.filter(title=classroom.title).exclude(pk=classroom.pk).exists()
    for language, _name in settings.LANGUAGES if classroom.title else ():
        with translation.override(language):
            old, new = _("Most missed: %(title)s") % {"title": classroom}, _("Most missed")
        named = QuestionSet.objects.filter(title=old)
        if has_namesake:
            named = named.filter(browser__in=classroom.teachers.values("browser"))
        named.update(title=new, search_title=fold(new))
