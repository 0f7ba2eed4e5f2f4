"""The refusals that several pages of sets share."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from game.common import problems
from game.common.errors import TooManyGamesError
from game.questions import choices
from game.questions.choices import OfferedSet
from game.questions.services import MOST_BYTES_SAVED, SAVING_PERIOD, TooManyBytesError


def set_or_404(key: str) -> OfferedSet:
    choice = choices.find(key)
    if choice is None:
        raise no_such_set()
    return choice


def no_such_set() -> problems.NotFound:
    title = _("We can't find those questions")
    advice = _("The link may be cut short, or the set was removed. Ask for the link again.")
    return problems.NotFound(title, advice)


def why_too_many(error: TooManyGamesError) -> str:
    if not isinstance(error, TooManyBytesError):
        return _("That's a lot of new sets! Wait a minute, then try again.")
    return _(
        "One network can save %(megabytes)d MB of questions in %(minutes)d minutes, and this would "
        "be more. Wait a few minutes, then try again."
    ) % {"megabytes": MOST_BYTES_SAVED // 10**6, "minutes": SAVING_PERIOD.seconds // 60}


def over_the_limit(response: HttpResponse, error: TooManyGamesError) -> HttpResponse:
    problems.over_the_limit(response)
    if isinstance(error, TooManyBytesError):
        response["Retry-After"] = SAVING_PERIOD.seconds
    return response
