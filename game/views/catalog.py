"""The translations that the scripts use."""

import json
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils import translation
from django.utils.cache import add_never_cache_headers, patch_cache_control
from django.views.i18n import JavaScriptCatalog


class _BareCatalog(JavaScriptCatalog):
    """Leaves out Django's functions and date formats, which were 1 KB that no script used."""

    def render_to_response(self, context: dict[str, Any], **response_kwargs: Any) -> HttpResponse:
        messages = json.dumps(context["catalog"], ensure_ascii=False, separators=(",", ":"))
        plural = context["plural"] or "n != 1"
        script = f"self.django = {{catalog: {messages}, pluralidx: (n) => Number({plural})}};"
        return HttpResponse(script, "text/javascript; charset=utf-8")


_django_view = _BareCatalog.as_view(packages=["game"])


def catalog(request: HttpRequest) -> HttpResponseBase:
    """Pages ask for `?<language>-<version>`, which browsers may cache for good."""
    language, _, version = request.META.get("QUERY_STRING", "").partition("-")
    if not version or language not in dict(settings.LANGUAGES):
        response = _django_view(request)
        add_never_cache_headers(response)
        return response
    with translation.override(language):
        response = _django_view(request)
    patch_cache_control(response, max_age=365 * 24 * 60 * 60, immutable=True)
    return response
