"""The web app manifest and the service worker, which let a browser install the site."""

import json
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from typing import Any, Final

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import path, re_path, reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

PAGE_COLOUR: Final = "#fbf1dc"
ICONS: Final = [("icon-192", 192, "any"), ("icon-512", 512, "any"), ("maskable", 512, "maskable")]


@require_safe
@cache_control(no_cache=True)
@conditional_page
def manifest(request: HttpRequest, language: str) -> HttpResponse:
    home = reverse("home")
    with translation.override(language):
        names = {"name": _("Snakes and Ladders"), "short_name": _("Snakes")}
    icons = [
        {
            "src": static(f"img/{name}.png"),
            "sizes": f"{side}x{side}",
            "type": "image/png",
            "purpose": purpose,
        }
        for name, side, purpose in ICONS
    ]
    app = {
        **names,
        "lang": language,
        "id": home,
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "background_color": PAGE_COLOUR,
        "theme_color": PAGE_COLOUR,
        "icons": icons,
    }
    response = JsonResponse(app, content_type="application/manifest+json")
    response["Content-Language"] = language
    return response


@require_safe
@cache_control(no_cache=True)
@conditional_page
def worker(request: HttpRequest) -> HttpResponse:
    """Serve `worker.js`, after a line that gives it the site's URLs and its offline pages.

    It cannot be a static file, because a worker controls only the URLs below its own. It is the
    same in every language, because Chromium can lose a page that loads while a worker is replaced.
    """
    with translation.override(settings.LANGUAGE_CODE):
        site = {
            "name": _("Snakes and Ladders"),
            "icon": static("img/icon-192.png"),
            "badge": static("img/badge.png"),
            "urls": {
                "admin": reverse("admin:index"),
                "pushKey": reverse("push_key"),
                "pushOn": reverse("push_on"),
            },
            "offline": _offline_pages(),
        }
    script = f"self.site = {json.dumps(site)};\n{read_static_file('js/install/worker/worker.js')}"
    return HttpResponse(script, "text/javascript")


@require_safe
def touch_icon(request: HttpRequest) -> HttpResponse:
    """iOS asks for this URL when a page names no icon. Our pages on plain HTTP name none."""
    return redirect(static("img/touch-icon.png"))


def _offline_pages() -> dict[str, Any]:
    """Render the offline pages with their style, script and icon inline, so they need no cache."""
    style, script = (
        read_static_file("js/install/worker/offline.css"),
        read_static_file("js/install/offline.js"),
    )
    icon = b64encode(read_static_file("img/icon.svg").encode()).decode()
    context = {"style": style, "script": script, "icon": icon}
    policy = (
        f"default-src 'none'; style-src {_csp_hash(style)}; script-src {_csp_hash(script)}; "
        "img-src data:; connect-src 'self'; base-uri 'none'; frame-ancestors 'none'"
    )
    return {
        "afterLink": render_to_string("install/offline.html", context),
        "afterForm": render_to_string("install/offline.html", context | {"after_form": True}),
        "headers": {
            "Content-Type": "text/html; charset=utf-8",
            "Content-Security-Policy": policy,
            "Cache-Control": "no-store",
        },
    }


def read_static_file(name: str) -> str:
    return Path(str(finders.find(name))).read_text(encoding="utf-8")


def _csp_hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


_LANGUAGE: Final = f"(?P<language>{'|'.join(dict(settings.LANGUAGES))})"

urlpatterns = [
    re_path(rf"^manifest\.{_LANGUAGE}\.json$", manifest, name="manifest"),
    path("worker.js", worker, name="worker"),
    re_path(r"^worker\.e[ns]\.js$", worker),  # Some browsers still have this older URL registered.
    path("apple-touch-icon.png", touch_icon),
]
