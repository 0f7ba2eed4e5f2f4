"""Django's admin site, opening on the overview and keeping the viewer's time."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from game.admin import overview
from game.admin.times import in_viewers_zone


class Panel(admin.AdminSite):
    index_template = "admin/overview.html"

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        return super().admin_view(in_viewers_zone(view), cacheable)

    def index(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> TemplateResponse:
        context = {"title": _("Overview"), **(extra_context or {})}
        if request.user.has_perm("game.view_game"):
            context["overview"] = overview.figures()
        return super().index(request, context)
