"""The web app manifest and the service worker, which let a browser install the site."""

import json
from contextlib import suppress
from functools import lru_cache
from typing import Final

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import path, re_path, reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

from game.common import lanes
from game.offline import boards, inline, page

MOST_BOARDS: Final = 2  # The last that was played on the site, and that of the game played offline.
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
    """Serve `worker.js`, after a line that gives it the site's name and URLs.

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
                "offline": reverse("offline"),
                "pushKey": reverse("push_key"),
                "pushOn": reverse("push_on"),
            },
        }
    source = inline.read_static_file("js/install/worker/worker.js")
    return HttpResponse(f"self.site = {json.dumps(site)};\n{source}", "text/javascript")


@require_safe
def touch_icon(request: HttpRequest) -> HttpResponse:
    """iOS asks for this URL when a page names no icon. Our pages on plain HTTP name none."""
    return redirect(static("img/touch-icon.png"))


@lanes.use(lanes.SOLVING, when=lambda arrival: "board" in arrival.query)
@require_safe
@cache_control(no_cache=True)
@conditional_page
def offline_pages(request: HttpRequest, language: str) -> HttpResponse:
    """Serve all that the worker shows with no network, as one answer that is kept whole or not.

    With `game` it includes the offline game, which also offers each `board`.
    """
    played = tuple(request.GET.getlist("board")[:MOST_BOARDS])
    pages = _offline_pages(language, "game" in request.GET, played)
    return HttpResponse(pages, "application/json", headers={"Content-Language": language})


@lru_cache(32)
def _offline_pages(language: str, has_game: bool, played: tuple[str, ...]) -> bytes:
    own = []
    for text in played:
        with suppress(ValueError):  # The other pages must be brought up to date all the same.
            own.append(boards.from_text(text))
    context = inline.head(
        [inline.bundle("css/install/offline.css")], [], inline.bundle("js/install/offline.js")
    )
    context["policy"] += "; connect-src 'self'"  # It asks whether the site is back.
    context["has_game"] = has_game
    with translation.override(language):
        pages = {"game": page.for_site(own)} if has_game else {}
        for name, after_form in (("afterLink", False), ("afterForm", True)):
            html = render_to_string("install/offline.html", context | {"after_form": after_form})
            pages[name] = page.Page(html, context["policy"])
    answers = {name: {"html": one.html, "headers": one.headers} for name, one in pages.items()}
    return json.dumps(answers, ensure_ascii=False).encode()


_LANGUAGE: Final = f"(?P<language>{'|'.join(dict(settings.LANGUAGES))})"

urlpatterns = [
    re_path(rf"^manifest\.{_LANGUAGE}\.json$", manifest, name="manifest"),
    re_path(rf"^offline\.{_LANGUAGE}\.json$", offline_pages, name="offline_pages"),
    path("worker.js", worker, name="worker"),
    re_path(r"^worker\.e[ns]\.js$", worker),  # Some browsers still have this older URL registered.
    path("apple-touch-icon.png", touch_icon),
]
