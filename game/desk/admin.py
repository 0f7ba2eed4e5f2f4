"""The host gives a teacher who has lost her link a new one, starting from anything of hers."""

import secrets
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext, gettext_lazy, gettext_noop

from game.common.admin.deletion import DeletingAdmin
from game.common.invites import link_to
from game.desk import links, services


class OnDeskAdmin(DeletingAdmin):
    """The list of a model whose rows have a `browser`, which is the id of their owner."""

    actions = ("delete_selected", "new_desk_link")  # type: ignore[assignment]

    def has_link_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("game.issue_private_link")

    @admin.action(permissions=["link"], description=gettext_lazy("Make a new link to its desk"))
    def new_desk_link(self, request: HttpRequest, rows: QuerySet[Any]) -> TemplateResponse | None:
        """Show the link in the answer to the form, because a redirect would have to carry it."""
        row, *others = rows[:2] or [None]
        if row is None or others or not row.browser:
            messages.warning(request, gettext("Select just one that is on somebody's desk."))
            return None
        context = {
            **self.admin_site.each_context(request),
            "title": gettext("New private link"),
            "row": row,
            "browser": row.browser,
            "ticket": secrets.token_hex(8),
        }
        if ticket := request.POST.get("ticket"):
            # The key follows from the form, so a double click or a reload shows the same link.
            key = salted_hmac("game.desk.link_key", ticket, algorithm="sha256").hexdigest()[:16]
            desk = services.reissue_link(owner=row.browser, link_key=key)
            entry = {"name": gettext_noop("private link"), "object": row.code}
            self.log_change(request, row, [{"added": entry}])
            context |= {"browser": desk.owner, "link": link_to(request, links.path_for(desk))}
        return TemplateResponse(request, "desk/admin_link.html", context)
