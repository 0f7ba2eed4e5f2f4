"""The refusals that several pages of sets share."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from game.common import problems
from game.questions import choices
from game.questions.choices import OfferedSet


def set_or_404(key: str) -> OfferedSet:
    choice = choices.find(key)
    if choice is None:
        raise no_such_set()
    return choice


def no_such_set() -> problems.NotFound:
    title = _("We can't find those questions")
    advice = _("The link may be cut short, or the set was removed. Ask for the link again.")
    return problems.NotFound(title, advice)


def only_text_can_change(request: HttpRequest) -> HttpResponse:
    title = _("This set has drawings")
    advice = _("You can play it and print it, but only a set of text can be changed.")
    return problems.explain(request, HTTPStatus.BAD_REQUEST, title, advice)
