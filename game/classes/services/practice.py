"""A new set, from the questions that a class missed most."""

from django.db import transaction
from django.utils.translation import gettext as _

from game.classes.models import Classroom
from game.classes.report import Report
from game.common.errors import RefusedError
from game.common.locks import lock
from game.desk.models import owner_of
from game.questions.models import Deck, QuestionSet
from game.questions.services import create_set


def make_set(*, classroom: Classroom, browser: str, creator: str) -> QuestionSet:
    """A second tap finds the set that the first one made."""
    questions = Report(classroom).questions_to_practise()
    if not questions:
        raise RefusedError(_("Nobody has missed a question yet."))
    title = _("Most missed: %(title)s") % {"title": classroom}
    with transaction.atomic():
        lock(classroom.code)
        same = QuestionSet.objects.filter(
            browser=owner_of(browser), deck=Deck.objects.store(questions)
        )
        return same.filter(title=title).first() or create_set(
            title, questions, browser=browser, creator=creator
        )
