"""A new set, from the questions that a class missed most."""

from django.db import transaction
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from game.classes.report import Report
from game.common.errors import RefusedError
from game.common.locks import lock
from game.desk.models import owner_of
from game.questions import wording
from game.questions.languages import UNNAMED
from game.questions.models import Deck, QuestionSet, languages_of
from game.questions.reading.checks import reasons
from game.questions.services import create_set


def make_set(*, report: Report, browser: str, creator: str) -> QuestionSet:
    """A second tap finds the set that the first one made.

    The set may outlive the class, so its title names neither the class nor a pupil.
    """
    questions = report.questions_to_practise()
    if not questions:
        raise RefusedError(_("Nobody has missed a question yet."))
    if all(unusable := reasons(questions)):
        raise RefusedError(wording.reason(next(filter(None, unusable))))
    title = _("Most missed")
    if report.lesson:
        title = _("Most missed: %(title)s") % {"title": date_format(report.lesson.date, "j M Y")}
    named = {languages_of(row.deck) for row in report.most_missed}
    languages = named.pop() if len(named) == 1 else UNNAMED
    with transaction.atomic():
        lock(report.classroom.code)
        same = QuestionSet.objects.filter(
            browser=owner_of(browser), deck=Deck.objects.store(questions, languages=languages)
        )
        return same.filter(title=title).first() or create_set(
            title, questions, languages, browser=browser, creator=creator
        )
