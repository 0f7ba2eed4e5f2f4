"""Django's lists of users and groups, with a search that ignores accents as the others do."""

from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth
from django.db.models import QuerySet
from django.http import HttpRequest

from game.common.names import fold


class FoldedSearch(admin.ModelAdmin):  # type: ignore[type-arg]
    """It reads every row, which suits only a short list."""

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        words = fold(search_term).split()
        rows = queryset.values_list("pk", *self.search_fields)
        texts = {pk: fold(" ".join(fields)) for pk, *fields in rows}
        found = [pk for pk, text in texts.items() if all(word in text for word in words)]
        return queryset.filter(pk__in=found), False


class UserAdmin(FoldedSearch, auth.UserAdmin):  # type: ignore[type-arg]
    pass


class GroupAdmin(FoldedSearch, auth.GroupAdmin):
    pass
