"""The boards that people have drawn."""

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from game.common.admin.deletion import Wording
from game.common.admin.search import MOST_WORDS, code_in
from game.common.admin.times import time_tag
from game.common.codes import LONGEST_TEXT
from game.common.names import fold
from game.desk.admin import OnDeskAdmin
from game.models import DrawnBoard


@admin.display(description=_("title"), ordering="search_title")
def board_name(drawn: DrawnBoard) -> str:
    return format_html("<bdi>{}</bdi>", drawn.name)


@admin.display(description=_("board"))
def picture(drawn: DrawnBoard) -> str:
    return render_to_string("boards/admin_picture.html", {"drawn": drawn})


@admin.display(description=_("size"), ordering="side")
def size(drawn: DrawnBoard) -> str:
    return f"{drawn.side} \u00d7 {drawn.side}"


@admin.display(description=_("Snakes and Ladders"))
def jumps_in_words(drawn: DrawnBoard) -> str:
    return render_to_string("boards/admin_jumps.html", {"drawn": drawn})


@admin.display(description=_("created"), ordering="created_at")
def created(drawn: DrawnBoard) -> str:
    return time_tag(drawn.created_at)


@admin.display(description=_("games"))
def games(drawn: DrawnBoard) -> str:
    url = reverse("admin:game_game_changelist", query={"board": drawn.code})
    return format_html('<a href="{}">{}</a>', url, _("Games on this board"))


class DrawnBoardAdmin(OnDeskAdmin):
    list_display = ("code", board_name, picture, size, jumps_in_words, created, games)
    list_filter = ("created_at",)
    list_per_page = 10  # Each picture is computed when it is first shown, which is slow.
    list_max_show_all = 10
    search_fields = ("title",)
    search_help_text = _("A code, a link, or words from the title.")
    fields = readonly_fields = list_display[1:]  # type: ignore[assignment]
    deletion_wording = Wording(
        ngettext_lazy("Delete %(count)d board?", "Delete %(count)d boards?", "count"),
        ngettext_lazy("Deleted %(count)d board.", "Deleted %(count)d boards.", "count"),
        _("A board's link stops working. Games that used it keep their own copy."),
    )

    def describe(self, row: DrawnBoard) -> str:
        return board_name(row)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[DrawnBoard], search_term: str
    ) -> tuple[QuerySet[DrawnBoard], bool]:
        every_word = Q()
        for word in fold(search_term[:LONGEST_TEXT]).split(maxsplit=MOST_WORDS):
            every_word &= Q(search_title__contains=word)
        return queryset.filter(every_word | code_in(search_term)), False
