"""What a page needs for its icon, its preview picture, installing and notifications."""

import re
from functools import cache

from django import template
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.templatetags.static import static
from django.utils.safestring import SafeString

from game.invites import Link, link_to
from game.push import keys
from game.views.install import source

register = template.Library()


@register.simple_tag
@cache
def icon() -> SafeString:
    """In the page itself. As an image, it would come a round trip after everything else."""
    return SafeString(re.sub("<title>.*</title>", "", source("img/icon.svg")))


@register.filter
def is_secure_context(request: HttpRequest) -> bool:
    """Whether the browser will allow a service worker. Elsewhere, nothing is downloaded for one."""
    try:
        return request.is_secure() or Link(f"//{request.get_host()}").works_only_here
    except (DisallowedHost, ValueError):  # The page that says so has a head too.
        return False


@register.filter
def push_key(request: HttpRequest) -> str:
    """Empty where there can be no notifications."""
    return keys.public_key() if settings.SNAKES_PUSH and is_secure_context(request) else ""


@register.filter
def preview_picture(request: HttpRequest) -> str:
    try:
        return link_to(request, static("img/preview.png")).url
    except (DisallowedHost, ValueError):
        return ""
