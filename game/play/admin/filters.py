"""Filters for the list of games that Django cannot build from a model field."""

from typing import Any, Final

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from game.boards.wording import BOARD_NAMES
from game.common.codes import read_code
from game.models import Game
from game.play.admin.labels import STATUS_NAMES
from game.play.kinds import KINDS
from game.play.live import threadsafe

DRAWN: Final = "drawn"


class StatusFilter(admin.SimpleListFilter):
    title = _("status")
    parameter_name = "status__exact"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return list(STATUS_NAMES.items())

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        return queryset.filter(Q(shown_status=self.value())) if self.value() else queryset


class KindFilter(admin.SimpleListFilter):
    title = _("kind")
    parameter_name = "kind__exact"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [(name, kind.title) for name, kind in KINDS.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        return queryset.filter(kind=self.value()) if self.value() else queryset


class OnlineFilter(admin.SimpleListFilter):
    title = _("who is online")
    parameter_name = "online"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("yes", _("Somebody")), ("no", _("Nobody"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        if not self.value():
            return queryset
        choose = queryset.exclude if self.value() == "no" else queryset.filter
        return choose(code__in={code for code, _ in threadsafe.seats_online()})


class BoardFilter(admin.SimpleListFilter):
    """The value may also be a drawn board's code. The list of boards links here with one."""

    title = _("board")
    parameter_name = "board"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        code = read_code(self.value() or "")
        return [*BOARD_NAMES.items(), (DRAWN, _("Drawn board")), *([(code, code)] if code else [])]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        choice = self.value()
        if not choice:
            return queryset
        if choice == DRAWN:
            return queryset.exclude(board_choice__in=list(BOARD_NAMES))
        return queryset.filter(board_choice=choice if choice in BOARD_NAMES else read_code(choice))
