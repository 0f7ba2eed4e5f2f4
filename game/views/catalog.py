from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import translation
from django.utils.cache import add_never_cache_headers, patch_cache_control
from django.views.i18n import JavaScriptCatalog

_django_view = JavaScriptCatalog.as_view(packages=["game"])


def catalog(request: HttpRequest) -> HttpResponseBase:
    """The scripts' sentences. Pages ask for `?<language>-<version>`, which can be kept for good."""
    language, _, version = request.META.get("QUERY_STRING", "").partition("-")
    if not version or language not in dict(settings.LANGUAGES):
        response = _django_view(request)
        add_never_cache_headers(response)
        return response
    with translation.override(language):
        response = _django_view(request)
    patch_cache_control(response, max_age=365 * 24 * 60 * 60, immutable=True)
    return response
