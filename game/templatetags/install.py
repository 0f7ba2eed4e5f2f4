"""Template tags for the site's icon, its link preview, installing and notifications."""

import re
from functools import cache

from django import template
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.templatetags.static import static
from django.utils.safestring import SafeString

from game.common.invites import Link, link_to
from game.core.board import Board
from game.core.stock import STOCK_BOARDS
from game.offline import boards
from game.offline.inline import read_static_file
from game.push import keys

register = template.Library()


@register.simple_tag
@cache
def icon() -> SafeString:
    """Return the icon as inline SVG. An <img> would cost the page one more round trip."""
    return SafeString(re.sub("<title>.*</title>", "", read_static_file("img/icon.svg")))


@register.filter
def is_secure_context(request: HttpRequest) -> bool:
    """Return whether browsers allow a service worker here, which means HTTPS or localhost."""
    try:
        return request.is_secure() or Link(f"//{request.get_host()}").works_only_here
    except (DisallowedHost, ValueError):  # The error page for a bad host uses this filter too.
        return False


@register.filter
def unless_stock(board: Board) -> str:
    """Return the text by which the offline game is asked for a board that it does not have."""
    return "" if board in STOCK_BOARDS.values() else boards.as_text(board)


@register.filter
def push_key(request: HttpRequest) -> str:
    """Return the site's public key for notifications, or "" where they are unavailable."""
    return keys.public_key() if settings.SNAKES_PUSH and is_secure_context(request) else ""


@register.filter
def preview_picture(request: HttpRequest) -> str:
    try:
        return link_to(request, static("img/preview.png")).url
    except (DisallowedHost, ValueError):
        return ""
