"""The translations that the scripts use."""

import json
from functools import cache
from typing import Any, Final

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import add_never_cache_headers, patch_cache_control
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

JAVASCRIPT: Final = "text/javascript; charset=utf-8"


class _BareCatalog(JavaScriptCatalog):
    """Leaves out Django's functions and date formats, which were 1 KB that no script used."""

    def render_to_response(self, context: dict[str, Any], **response_kwargs: Any) -> HttpResponse:
        messages = json.dumps(context["catalog"], ensure_ascii=False, separators=(",", ":"))
        plural = context["plural"] or "n != 1"
        text = f"self.django = {{catalog: {messages}, pluralidx: (n) => Number({plural})}};"
        return HttpResponse(text)


@require_safe
def catalog(request: HttpRequest) -> HttpResponse:
    """Pages ask for `?<language>-<version>`, which browsers may cache for good."""
    language, _, version = request.META.get("QUERY_STRING", "").rpartition("-")
    if not version or language not in dict(settings.LANGUAGES):
        response = HttpResponse(script(translation.get_language()), JAVASCRIPT)
        add_never_cache_headers(response)
        return response
    response = HttpResponse(script(language), JAVASCRIPT)
    patch_cache_control(response, max_age=365 * 24 * 60 * 60, immutable=True)
    return response


@cache
def script(language: str) -> bytes:
    """Django's view would read the catalog from disk for every request."""
    with translation.override(language):
        return _BareCatalog(packages=["game"]).get(HttpRequest()).content
