from typing import Any

from django import template
from django.db.models import F

from game.common.identity import browser_in
from game.desk.models import Desk, owner_of

register = template.Library()


@register.inclusion_tag("desk/reminder.html", takes_context=True)
def desk_reminder(context: template.RequestContext, owner: str = "") -> dict[str, Any]:
    """Offer the private link until she has kept it. The link itself is only on her desk.

    With `owner`, it is offered only to that owner, and not to a guest who has a class's own link.
    """
    visitor = owner_of(browser_in(context.request.COOKIES))
    is_kept = Desk.objects.filter(owner=visitor, kept_key=F("link_key")).exists()
    return {"is_due": owner in {"", visitor} and not is_kept}
