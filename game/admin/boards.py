"""The boards that people have drawn. `prune` deletes them, once no game uses them."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from game.admin.read_only import ReadOnlyAdmin
from game.admin.search import code_in
from game.admin.times import time_tag
from game.models import DrawnBoard


@admin.display(description=_("board"))
def picture(drawn: DrawnBoard) -> str:
    return render_to_string("admin/parts/picture.html", {"drawn": drawn})


@admin.display(description=_("size"), ordering="side")
def size(drawn: DrawnBoard) -> str:
    return f"{drawn.side} \u00d7 {drawn.side}"


@admin.display(description=_("Snakes and Ladders"))
def jumps_in_words(drawn: DrawnBoard) -> str:
    return render_to_string("admin/parts/jumps.html", {"drawn": drawn})


@admin.display(description=_("created"), ordering="created_at")
def created(drawn: DrawnBoard) -> str:
    return time_tag(drawn.created_at)


@admin.display(description=_("games"))
def games(drawn: DrawnBoard) -> str:
    url = reverse("admin:game_game_changelist", query={"board": drawn.code})
    return format_html('<a href="{}">{}</a>', url, _("Games on this board"))


class DrawnBoardAdmin(ReadOnlyAdmin):
    list_display = ("code", picture, size, jumps_in_words, created, games)
    list_filter = ("created_at",)
    list_per_page = 10  # Each picture is worked out when it is first shown.
    list_max_show_all = 10
    search_fields = ("code",)  # Only turns the box on.
    fields = readonly_fields = list_display[1:]  # type: ignore[assignment]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[DrawnBoard], search_term: str
    ) -> tuple[QuerySet[DrawnBoard], bool]:
        if not search_term.strip():
            return queryset, False
        found = code_in(search_term)
        return queryset.filter(found) if found else queryset.none(), False
