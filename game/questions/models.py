"""A `QuestionSet` is what a teacher names, shares and deletes. A `Deck` is its content.

Games refer to the deck, so editing or deleting a set never changes a game.
"""

import hashlib
import json
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache, partial
from typing import Any, Final, Self

from django.db import models, transaction
from django.db.models import Exists, OuterRef
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from game.common import codes
from game.common.last_use import USE_NOTED_EVERY, LastUsed
from game.common.names import fold
from game.core.questions import Question
from game.desk.signals import owner_changed
from game.questions.languages import LONGEST_TAG, UNNAMED, Languages
from game.questions.options import order

TITLE_LENGTH: Final = 80
DECKS_CACHED: Final = 64


def digest_of(questions: Sequence[Question], languages: Languages = UNNAMED) -> str:
    tags = " ".join(languages) if any(languages) else ""
    return hashlib.sha256((_content_of(questions) + tags).encode()).hexdigest()


def _content_of(questions: Sequence[Question]) -> str:
    return json.dumps(list(map(_fields_of, questions)), ensure_ascii=False, separators=(",", ":"))


def _fields_of(question: Question) -> Sequence[Any]:
    """The order is stored only where it matters, so that equal lists still share one row."""
    if question.drawing:
        return question
    return question[:4] if question.order and order.matters(question) else question[:3]


class DeckQuerySet(models.QuerySet["Deck"]):
    def store(
        self, questions: Sequence[Question], digest: str = "", languages: Languages = UNNAMED
    ) -> "Deck":
        """Return the deck of these questions, creating it if need be. Give its `digest` if known.

        Call it in the transaction that saves the reference to the deck. The row stays locked
        until then, so that nobody deletes it as unused.
        """
        with transaction.atomic():
            locked = self.select_for_update(no_key=True).defer("content")
            defaults = {
                "size": len(questions),
                "content": partial(_content_of, questions),  # Only if the deck is new.
                "question_language": languages.question,
                "answer_language": languages.answer,
            }
            digest = digest or digest_of(questions, languages)
            return locked.get_or_create(digest=digest, defaults=defaults)[0]

    def unused(self) -> Self:
        """The decks that no row of any model refers to."""
        return self.filter(*(~Exists(rows) for rows in references_to(OuterRef("pk"))))

    def delete_unused(self) -> int:
        """Delete the unused decks, except any that another transaction is about to use."""
        with transaction.atomic():
            locked = self.unused().select_for_update(skip_locked=True).values_list("pk", flat=True)
            # The second check sees a reference that was committed just before we took the lock.
            return Deck.objects.filter(pk__in=list(locked)).unused().only("pk").delete()[0]


class Deck(models.Model):
    """An immutable list of questions, with its languages. Equal decks share one row."""

    digest = models.CharField(primary_key=True, max_length=64)  # See `digest_of`.
    size = models.PositiveIntegerField(_("questions"))
    # JSON: a list of [text, right answers, wrong answers], then any order and any drawing.
    content = models.TextField()
    question_language = models.CharField(max_length=LONGEST_TAG, blank=True, default="")
    answer_language = models.CharField(max_length=LONGEST_TAG, blank=True, default="")

    objects = DeckQuerySet.as_manager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.digest

    @property
    def languages(self) -> Languages:
        return Languages(self.question_language, self.answer_language)


def references_to(deck: OuterRef) -> list[models.QuerySet[Any]]:
    """For each foreign key to `Deck`, in any app, the rows that point at this deck."""
    return [
        relation.field.model._base_manager.filter(**{relation.field.name: deck})
        for relation in Deck._meta.get_fields(include_hidden=True)
        if isinstance(relation, models.ForeignObjectRel)
    ]


@lru_cache(DECKS_CACHED)
def languages_of(digest: str) -> Languages:
    return Deck.objects.defer("content").get(pk=digest).languages


@lru_cache(DECKS_CACHED)
def questions_of(digest: str) -> tuple[Question, ...]:
    """A deck's questions. The cache is never stale, because a deck never changes."""
    content = Deck.objects.values_list("content", flat=True).get(pk=digest)
    return tuple(map(Question.from_json, json.loads(content)))


class QuestionSetQuerySet(models.QuerySet["QuestionSet"]):
    def summaries(self) -> Self:
        """Load each set's size with it, but neither its questions nor its skipped rows."""
        large = ("skipped", "left_out", "search_words", "deck__content")
        return self.select_related("deck").defer(*large)

    def unused_since(self, moment: datetime, ignoring: Iterable[models.QuerySet[Any]] = ()) -> Self:
        """The sets last used before `moment`, whose decks only sets refer to.

        The rows of `ignoring`, such as games that are about to be deleted, do not count.
        """
        old = self.filter(used_at__lt=moment - USE_NOTED_EVERY)  # A later use may not be noted.
        ignored = {rows.model: rows.values("pk") for rows in ignoring}
        for rows in references_to(OuterRef("deck")):
            if rows.model in ignored:
                old = old.exclude(Exists(rows.exclude(pk__in=ignored[rows.model])))
            elif rows.model is not QuestionSet:
                old = old.exclude(Exists(rows))
        return old


class QuestionSet(LastUsed):
    """Editing a set gives it another deck. Anybody who has its code can read its answers."""

    code = models.CharField(_("code"), max_length=codes.LENGTH, unique=True, default=codes.new_code)
    title = models.CharField(_("title"), max_length=TITLE_LENGTH)
    # The title without case or accents, which the two databases cannot both ignore.
    search_title = models.TextField(editable=False)
    search_words = models.TextField(default="", editable=False)  # The same, for its questions.
    deck = models.ForeignKey(Deck, models.PROTECT, related_name="sets")
    browser = models.CharField(max_length=64, blank=True, db_index=True)  # See `owner_of`.
    creator = models.CharField(max_length=32, blank=True)  # A keyed hash of its maker's address.
    created_at = models.DateTimeField(_("created"), default=timezone.now, db_index=True)
    # The rows that could not be used, each as [row number, reason, its cells as one text, the
    # question as far as it was understood]. Older sets have only the start of the text.
    skipped = models.JSONField(default=list, blank=True)
    # Title rows, and the names of the columns and sheets that were not used.
    left_out = models.JSONField(default=list, blank=True)

    objects = QuestionSetQuerySet.as_manager()

    class Meta:
        verbose_name = _("question set")
        verbose_name_plural = _("question sets")

    def __str__(self) -> str:
        return self.title

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.search_title = fold(self.title)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("question_set", args=[self.code])


class Upload(models.Model):
    """One saving of a set, new or edited. It counts for a few minutes, even if the set goes."""

    creator = models.CharField(max_length=32)  # A keyed hash of the address that sent it.
    created_at = models.DateTimeField(default=timezone.now)
    size = models.PositiveIntegerField()  # In bytes.

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.size} bytes"


@receiver(post_delete, sender=QuestionSet)
def _delete_deck_if_unused(instance: QuestionSet, **kwargs: Any) -> None:
    Deck.objects.filter(pk=instance.deck_id).delete_unused()


@receiver(owner_changed)
def _move_sets(old: str, new: str, **kwargs: Any) -> None:
    QuestionSet.objects.filter(browser=old).update(browser=new)
