"""The host lists, searches and deletes classes."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from game.classes.models import Classroom, Pupil
from game.classes.services.deletion import delete_classes
from game.common import codes
from game.common.admin.deletion import Wording
from game.common.admin.search import MOST_WORDS, code_in
from game.common.admin.times import time_tag
from game.common.names import by_name, fold
from game.desk.admin import OnDeskAdmin
from game.play import wording


@admin.display(description=_("title"), ordering="search_title")
def name(classroom: Classroom) -> str:
    return format_html("<bdi>{}</bdi>", classroom)


@admin.display(description=_("kind of game"))
def game(classroom: Classroom) -> str:
    stored = classroom.stored_setup  # A whole `Setup` would load every class's questions.
    return wording.kind_of_game(
        *(stored[name] for name in ("board_choice", "dice", "finish", "kind"))
    )


@admin.display(description=_("Pupils"), ordering="pupil_count")
def pupil_count(classroom: Any) -> int:
    return int(classroom.pupil_count)


@admin.display(description=_("created"), ordering="created_at")
def created(classroom: Classroom) -> str:
    return time_tag(classroom.created_at)


@admin.display(description=_("Pupils"))
def names(classroom: Classroom) -> str:
    return format_html_join(" · ", "<bdi>{}</bdi>", zip(by_name(classroom.pupils.all())))


@admin.display(description=_("games"))
def games(classroom: Classroom) -> str:
    rows = classroom.games().order_by("pk").values_list("series", "pk", "code")
    tables = {table.series_id: (table, list[Any]()) for table in classroom.tables.all()}
    for series, pk, code in rows:
        if series in tables:  # Otherwise it was dealt between the two queries.
            tables[series][1].append((pk, code))
    return render_to_string("classes/admin_games.html", {"tables": tables.values()})


@admin.register(Classroom)
class ClassroomAdmin(OnDeskAdmin):
    list_display = (name, "code", game, "stage", pupil_count, "round", created)  # type: ignore[assignment]
    list_filter = ("stage", "created_at")
    search_fields = ("title",)  # This only turns the box on.
    search_help_text = _("A code, a link, or words from the title or the pupils' names.")
    fields = readonly_fields = ("code", created, game, "size", "stage", names, games)  # type: ignore[assignment]
    rows_per_transaction = 1
    deletion_wording = Wording(
        ngettext_lazy("Delete %(count)d class?", "Delete %(count)d classes?", "count"),
        ngettext_lazy("Deleted %(count)d class.", "Deleted %(count)d classes.", "count"),
        _("A class's pupils, games and answers go with it."),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Classroom]:
        classes: QuerySet[Classroom] = Classroom.objects.all()
        return classes.annotate(pupil_count=Count("pupils"))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Classroom], search_term: str
    ) -> tuple[QuerySet[Classroom], bool]:
        text = search_term[: codes.LONGEST_TEXT]
        every_word = Q()
        for word in fold(text).split(maxsplit=MOST_WORDS):
            named = Pupil.objects.filter(search_name__contains=word).values("classroom")
            every_word &= Q(search_title__contains=word) | Q(pk__in=named)
        return queryset.filter(every_word | code_in(text.rpartition("/c/")[2])), False

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Classroom]) -> None:
        delete_classes(queryset, quietly=True)
