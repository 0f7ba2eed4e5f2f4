"""Script tags that load quickly with no build step."""

import hashlib
import posixpath
import re
from functools import cache
from pathlib import Path

from django import template
from django.apps import apps
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import get_language

register = template.Library()

_IMPORT = re.compile(r'^(?:import |\} from )[^"\n]*"(\.[^"]+)";$', re.MULTILINE)


@register.simple_tag
def module(entry: str, *soon_needed: str) -> str:
    """Names every import too. A browser would find them one round trip at a time."""
    paths = dict.fromkeys(path for one in (entry, *soon_needed) for path in _with_imports(one))
    preloads = ([static(path)] for path in paths if path != entry)
    return format_html(
        '<script type="module" src="{}"></script>{}',
        static(entry),
        format_html_join("", '<link rel="modulepreload" href="{}">', preloads),
    )


@register.simple_tag
def catalog() -> str:
    """The scripts' sentences, at an address that changes with them, so that browsers keep it."""
    address = f"{reverse('catalog')}?{get_language()}-{_catalog_version()}"
    return format_html('<script defer src="{}"></script>', address)


@cache
def _with_imports(path: str) -> tuple[str, ...]:
    source = Path(str(finders.find(path))).read_text(encoding="utf-8")
    folder = posixpath.dirname(path)
    imports = (posixpath.normpath(f"{folder}/{name}") for name in _IMPORT.findall(source))
    return path, *(found for one in imports for found in _with_imports(one))


@cache
def _catalog_version() -> str:
    compiled = sorted(Path(apps.get_app_config("game").path).glob("locale/*/*/djangojs.mo"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, compiled))).hexdigest()[:8]
