"""Saving, changing and deleting sets."""

import json
from collections.abc import Iterable
from datetime import timedelta
from typing import Any, Final, NamedTuple, Self

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet, Sum
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from game.common.batches import in_batches
from game.common.errors import RefusedError
from game.common.limits import check_allowance
from game.common.locks import lock
from game.core.questions import Question
from game.core.solver import solver
from game.desk.models import owner_of
from game.questions.languages import UNNAMED, Languages
from game.questions.models import TITLE_LENGTH, Deck, QuestionSet, Upload, digest_of
from game.questions.reading.checks import check_questions
from game.questions.reading.results import Reading
from game.questions.search import search_words
from game.questions.sheet import skipped_of

MOST_BYTES_SAVED: Final = 30_000_000  # By one address, in each `SAVING_PERIOD`.
SAVING_PERIOD: Final = timedelta(minutes=10)
TOO_MANY_SETS: Final = gettext_lazy("That's a lot of new sets! Wait a minute, then try again.")


class NoQuestionsError(ValueError):
    """None of the questions can be played."""


class _Content(NamedTuple):
    """What a set is filled with. It is worked out first, because moves wait for the transaction."""

    reading: Reading
    languages: Languages
    search_words: str
    skipped: list[Any]
    digest: str
    size: int  # In bytes.

    @classmethod
    def of(cls, reading: Reading, languages: Languages, words: str) -> Self:
        if not reading.questions:
            raise NoQuestionsError
        skipped, digest = skipped_of(reading), digest_of(reading.questions, languages)
        stored = [[one[:3] for one in reading.questions], skipped, reading.left_out]
        size = len(json.dumps(stored, ensure_ascii=False).encode())
        return cls(reading, languages, words, skipped, digest, size)


def create_set(
    title: str,
    questions: Iterable[Question],
    languages: Languages = UNNAMED,
    *,
    browser: str,
    creator: str,
) -> QuestionSet:
    """Store a few questions as `save_reading` does. Any that cannot be played are skipped.

    It does not wait for the solver's process, so it may be called inside a transaction.
    """
    reading = check_questions(questions)
    content = _Content.of(reading, languages, search_words(reading.questions))
    return _create(title, content, browser, creator)


def save_reading(
    title: str, reading: Reading, languages: Languages = UNNAMED, *, browser: str, creator: str
) -> QuestionSet:
    """Store a new set, which `browser` will list. `creator` is the key of its address.

    It raises `RefusedError` if that address has lately made too many sets, or too large ones.
    """
    content = _Content.of(reading, languages, solver.run(search_words, reading.questions))
    return _create(title, content, browser, creator)


def replace_set(
    code: str,
    title: str,
    reading: Reading,
    languages: Languages = UNNAMED,
    *,
    browser: str,
    creator: str,
) -> QuestionSet:
    """Give a set another title and deck. Games and classes keep the deck that they began with.

    It raises `QuestionSet.DoesNotExist` unless the set is this browser's.
    """
    content = _Content.of(reading, languages, solver.run(search_words, reading.questions))
    with transaction.atomic():
        own = QuestionSet.objects.select_for_update().get(code=code, browser=owner_of(browser))
        earlier_deck = Deck.objects.filter(pk=own.deck_id)
        _fill(own, title, content, creator)
        earlier_deck.delete_unused()
    return own


def delete_sets(sets: QuerySet[QuestionSet]) -> int:
    """Delete any number of sets, in transactions so short that no move waits for long."""
    ids = list(sets.values_list("pk", flat=True))
    doomed = QuestionSet.objects.only("deck")
    return sum(in_batches(ids, lambda batch: doomed.filter(pk__in=batch).delete()[0]))


def delete_unused_decks() -> int:
    """A deck outlives its set for as long as a game uses it."""
    digests = list(Deck.objects.unused().values_list("pk", flat=True))
    return sum(Deck.objects.filter(pk=digest).delete_unused() for digest in digests)


def _create(title: str, content: _Content, browser: str, creator: str) -> QuestionSet:
    made = QuestionSet(browser=owner_of(browser), creator=creator)
    with transaction.atomic():
        check_allowance(QuestionSet.objects.all(), creator, TOO_MANY_SETS)
        _fill(made, title, content, creator)
    return made


def _fill(target: QuestionSet, title: str, content: _Content, creator: str) -> None:
    reading = content.reading
    _count_bytes(content.size, creator)
    target.title = title[:TITLE_LENGTH]
    target.skipped, target.left_out = content.skipped, reading.left_out
    target.search_words, target.used_at = content.search_words, timezone.now()
    target.deck = Deck.objects.store(reading.questions, content.digest, content.languages)
    target.save()


def _count_bytes(size: int, creator: str) -> None:
    """A host who turns off the limit on new games turns this one off too."""
    if not settings.SNAKES_GAMES_PER_MINUTE or not creator:
        return
    lock(creator)
    Upload.objects.filter(created_at__lt=timezone.now() - SAVING_PERIOD).delete()
    earlier = Upload.objects.filter(creator=creator).aggregate(size=Sum("size", default=0))["size"]
    if earlier + size > MOST_BYTES_SAVED:
        limit = {"megabytes": MOST_BYTES_SAVED // 10**6, "minutes": SAVING_PERIOD.seconds // 60}
        sentence = gettext(
            "One network can save %(megabytes)d MB of questions in %(minutes)d minutes, and this "
            "would be more. Wait a few minutes, then try again."
        )
        raise RefusedError(sentence % limit, wait=SAVING_PERIOD)
    Upload.objects.create(creator=creator, size=size)
