"""The sets that a game with questions is offered, and the set that it came from."""

from typing import Final

from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext, ngettext, override

from game.play.history import Json
from game.questions import choices
from game.questions.models import QuestionSet, languages_of, questions_of
from game.questions.stock import STOCK_SETS

# A form names an earlier game's questions by this word, because a set's id would show its answers.
SAME_QUESTIONS: Final = "same"
OWN_SETS: Final = 6
SETS_LINKED: Final = 3  # Several teachers may have saved the same questions.


def on_offer(browser: str, choice: str, size_before: int) -> Json:
    """Offer the chosen set, the earlier game's questions and the latest sets.

    The page adds the stock sets.
    """
    own = choices.made_by(browser)
    sets = own[:OWN_SETS]
    if size_before:
        sets.insert(
            0, choices.OfferedSet(SAME_QUESTIONS, gettext("The same questions"), size_before)
        )
    found = choices.find(choice)
    if found and not found.is_stock and found not in sets:
        sets.insert(0, found)
    chosen = found.key if found else sets[0].key if sets else next(iter(STOCK_SETS))
    return {"sets": sets, "chosen_set": chosen, "has_more_sets": len(own) > OWN_SETS}


def origin(request: HttpRequest, deck: str) -> str:
    """Name a stock set, link to a teacher's for staff who may see it, or else give the size."""
    questions = questions_of(deck)
    for stock in STOCK_SETS.values():
        # A set that follows the page's language is compared in the language of this deck.
        with override(languages_of(deck).answer or None):
            is_this_one = stock.questions() == questions
        if is_this_one:
            return str(stock.title)
    sets = QuestionSet.objects.summaries().filter(deck=deck).order_by("pk")[:SETS_LINKED]
    if request.user.has_perm("questions.view_questionset") and sets:
        page = "admin:questions_questionset_change"
        links = ((reverse(page, args=[one.pk]), one.title) for one in sets)
        return format_html_join(", ", '<a href="{}"><bdi>{}</bdi></a>', links)
    count = len(questions)
    return ngettext("%(count)d question", "%(count)d questions", count) % {"count": count}
