"""Saving and deleting sets."""

from collections.abc import Iterable

from django.db import transaction

from game.core.questions import Question
from game.questions.models import TITLE_LENGTH, Deck, QuestionSet
from game.services.limits import check_allowance


def create_set(
    title: str, questions: Iterable[Question], *, browser: str, creator: str
) -> QuestionSet:
    """Store a new set, which `browser` will list. `creator` is the key of its address.

    It raises `TooManyGamesError` if that address has made too many sets in the last minute.
    """
    with transaction.atomic():
        check_allowance(QuestionSet.objects.all(), creator)
        deck = Deck.objects.store(questions)
        return QuestionSet.objects.create(
            title=title[:TITLE_LENGTH], deck=deck, browser=browser, creator=creator
        )
