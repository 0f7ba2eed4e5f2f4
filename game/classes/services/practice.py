"""New sets, from the questions that a class missed most."""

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
from game.questions.reading.results import Reason
from game.questions.services import create_set


def make_sets(*, report: Report, browser: str, creator: str) -> list[QuestionSet]:
    """Dictated words get a set of their own, because a spelling list has no answers.

    A set may outlive the class, so its title names neither the class nor a pupil.
    """
    missed = list(zip(report.most_missed, report.questions_to_practise(), strict=True))
    if not missed:
        raise RefusedError(_("Nobody has missed a question yet."))
    made, refusals = list[QuestionSet](), list[Reason]()
    for are_words in sorted({row.question.is_dictated for row, _question in missed}):
        alike = [pair for pair in missed if pair[0].question.is_dictated == are_words]
        rows, questions = zip(*alike, strict=True)
        if all(unusable := reasons(questions)):
            refusals += filter(None, unusable)
            continue
        named = {languages_of(row.deck) for row in rows}
        languages = named.pop() if len(named) == 1 else UNNAMED
        title = _title(report, are_words)
        with transaction.atomic():
            lock(report.classroom.code)  # A second tap finds the set that the first one made.
            deck = Deck.objects.store(questions, languages=languages)
            same = QuestionSet.objects.filter(browser=owner_of(browser), deck=deck, title=title)
            maker = {"browser": browser, "creator": creator}
            made.append(same.first() or create_set(title, questions, languages, **maker))
    if not made:
        raise RefusedError(wording.reason(refusals[0]))
    return made


def _title(report: Report, are_words: bool) -> str:
    if not report.lesson:
        return _("Most missed words") if are_words else _("Most missed")
    dated = _("Most missed words: %(title)s") if are_words else _("Most missed: %(title)s")
    return dated % {"title": date_format(report.lesson.date, "j M Y")}
