"""Script tags."""

import hashlib
from functools import cache
from pathlib import Path

from django import template
from django.apps import apps
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import get_language

register = template.Library()

EVERY_PAGE = "js/site.js"


@register.simple_tag
def module(entry: str, *soon_needed: str) -> str:
    """It names the modules that follow too, which a browser would find a round trip later."""
    preloads = ([static(path)] for path in (EVERY_PAGE, *soon_needed) if path != entry)
    return format_html(
        '<script type="module" src="{}"></script>{}',
        static(entry),
        format_html_join("", '<link rel="modulepreload" href="{}">', preloads),
    )


@register.simple_tag
def catalog() -> str:
    """The scripts' sentences, at an address that changes with them, so that browsers keep it."""
    address = f"{reverse('catalog')}?{get_language()}-{_catalog_version()}"
    # A browser would put off fetching a deferred script until the styles had come.
    tags = '<link rel="preload" as="script" href="{0}"><script defer src="{0}"></script>'
    return format_html(tags, address)


@cache
def _catalog_version() -> str:
    compiled = sorted(Path(apps.get_app_config("game").path).glob("locale/*/*/djangojs.mo"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, compiled))).hexdigest()[:8]
