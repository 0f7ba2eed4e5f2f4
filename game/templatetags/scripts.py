"""Tags that load a page's scripts, and the translations that the scripts use."""

import hashlib
from functools import cache
from pathlib import Path

from django import template
from django.apps import apps
from django.contrib.staticfiles.storage import staticfiles_storage
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import get_language

register = template.Library()


@register.simple_tag
def module(entry: str, *lazy_modules: str) -> str:
    """Loads a script of `static/js/pages/`, with any lazy modules that it will import at once.

    Everything that they import is preloaded, or a browser would find it a round trip later.
    """
    urls = [url for source in (entry, *lazy_modules) for url in _bundle_urls(source, entry)]
    script, *imports = dict.fromkeys(urls)
    preloads = format_html_join("", '<link rel="modulepreload" href="{}">', zip(imports))
    return format_html('<script type="module" src="{}"></script>{}', script, preloads)


@register.simple_tag
def catalog() -> str:
    """Loads the scripts' translations. The address changes when they do, so it can be cached."""
    address = f"{reverse('catalog')}?{get_language()}-{_catalog_version()}"
    # A browser would put off fetching a deferred script until the styles had come.
    tags = '<link rel="preload" as="script" href="{0}"><script defer src="{0}"></script>'
    return format_html(tags, address)


def _bundle_urls(source: str, entry: str) -> list[str]:
    urls: list[str] = staticfiles_storage.bundle_urls(source, entry)  # type: ignore[attr-defined]
    if not urls:
        raise ValueError(f"static/dist/ has no bundle for {source}. Run `make bundles`.")
    return urls


@cache
def _catalog_version() -> str:
    compiled = sorted(Path(apps.get_app_config("game").path).glob("locale/*/*/djangojs.mo"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, compiled))).hexdigest()[:8]
