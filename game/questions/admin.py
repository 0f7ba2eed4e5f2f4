"""The host lists, searches and deletes sets. Games that used a deleted set are unharmed."""

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from game.common import codes
from game.common.admin.deletion import Wording
from game.common.admin.search import MOST_WORDS, code_in
from game.common.admin.times import time_tag
from game.common.names import fold
from game.desk.admin import OnDeskAdmin
from game.questions import services
from game.questions.models import QuestionSet, questions_of


@admin.display(description=_("questions"), ordering="deck__size")
def size(question_set: QuestionSet) -> int:
    return question_set.deck.size


@admin.display(description=_("created"), ordering="created_at")
def created(question_set: QuestionSet) -> str:
    return time_tag(question_set.created_at)


@admin.display(description=_("last used"))
def last_used(question_set: QuestionSet) -> str:
    return time_tag(question_set.used_at)


@admin.display(description=_("questions"))
def questions(question_set: QuestionSet) -> str:
    context = {"questions": questions_of(question_set.deck_id)}
    return render_to_string("questions/admin_questions.html", context)


@admin.register(QuestionSet)
class QuestionSetAdmin(OnDeskAdmin):
    list_display = ("title", "code", size, created)  # type: ignore[assignment]
    list_filter = ("created_at",)
    search_fields = ("title",)  # This only turns the box on.
    search_help_text = _("A code, a link, or words from the title, a question or an answer.")
    fields = readonly_fields = ("code", created, last_used, questions)  # type: ignore[assignment]
    deletion_wording = Wording(
        ngettext_lazy("Delete %(count)d set?", "Delete %(count)d sets?", "count"),
        ngettext_lazy("Deleted %(count)d set.", "Deleted %(count)d sets.", "count"),
        _("A set's link stops working. Games that used it keep their questions."),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[QuestionSet]:
        return QuestionSet.objects.summaries()

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[QuestionSet], search_term: str
    ) -> tuple[QuerySet[QuestionSet], bool]:
        text = search_term[: codes.LONGEST_TEXT]
        every_word = Q()
        for word in text.split(maxsplit=MOST_WORDS):
            folded = fold(word)
            every_word &= Q(search_title__contains=folded) | Q(search_words__contains=folded)
        return queryset.filter(every_word | code_in(text.rpartition("/q/")[2])), False

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[QuestionSet]) -> None:
        services.delete_sets(queryset)
