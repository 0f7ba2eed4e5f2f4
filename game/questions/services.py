"""Saving and deleting sets."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet

from game.common.batches import in_batches
from game.common.limits import check_allowance
from game.core.questions import Question
from game.questions.models import TITLE_LENGTH, Deck, QuestionSet
from game.questions.reading.checks import check_questions
from game.questions.reading.results import Reading


class NoQuestionsError(ValueError):
    """None of the questions can be played."""


def create_set(
    title: str, questions: Iterable[Question], *, browser: str, creator: str
) -> QuestionSet:
    """Store these questions as `save_reading` does. Any that cannot be played are skipped.

    A question that borrowed its wrong answers in a large set may find none in a small one.
    """
    return save_reading(title, check_questions(questions), browser=browser, creator=creator)


def save_reading(title: str, reading: Reading, *, browser: str, creator: str) -> QuestionSet:
    """Store a new set, which `browser` will list. `creator` is the key of its address.

    It raises `TooManyGamesError` if that address has made too many sets in the last minute.
    """
    if not reading.questions:
        raise NoQuestionsError
    with transaction.atomic():
        check_allowance(QuestionSet.objects.all(), creator)
        return QuestionSet.objects.create(
            title=title[:TITLE_LENGTH],
            deck=Deck.objects.store(reading.questions),
            skipped=reading.skipped,
            left_out=reading.left_out,
            browser=browser,
            creator=creator,
        )


def delete_sets(sets: QuerySet[QuestionSet]) -> int:
    """Delete any number of sets, in transactions so short that no move waits for long."""
    ids = list(sets.values_list("pk", flat=True))
    doomed = QuestionSet.objects.only("deck")
    return sum(in_batches(ids, lambda batch: doomed.filter(pk__in=batch).delete()[0]))


def delete_unused_decks() -> int:
    """A deck outlives its set for as long as a game uses it."""
    digests = list(Deck.objects.unused().values_list("pk", flat=True))
    return sum(Deck.objects.filter(pk=digest).delete_unused() for digest in digests)
