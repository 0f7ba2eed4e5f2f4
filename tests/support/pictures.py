"""`python -m tests.support.pictures` renders the PNGs in static/img from the site's own art."""

import os
import subprocess

import django
from django.template import Context, Template

from game.core.rules import CLASSIC
from tests.support.chromium import chromium
from tests.support.programs import require
from tests.support.server import ROOT

IMAGES = ROOT / "static" / "img"
ICON = (IMAGES / "icon.svg").read_text(encoding="utf-8")
YELLOW = "#ffd977"  # The icon's own background.

# It has no words, so it serves both languages. Chats that crop it to a square keep the board.
PREVIEW = """{% load board %}<style>
body { display: flex; align-items: center; justify-content: center; gap: 44px; height: 630px }
#board { width: 546px; height: 600px; flex: none }
body > div { width: 240px }
body > div > svg { display: block; width: 240px; height: 240px }
body > div > .die { width: 140px; height: 140px; margin: 14px 0; transform: rotate(-12deg) }
body > div > .die + .die { margin-left: 90px; transform: rotate(14deg) }
</style><div>{{ icon|safe }}</div>{% board board squares tokens %}
<span class="unseen">{% include "boards/drawing/tokens.svg" %}</span>
<div>{% include "common/die.svg" with face=5 %}{% include "common/die.svg" with face=6 %}</div>"""


def icon(margin=0, background="none", rules=""):
    style = f"html {{ background: {background} }} body {{ margin: {margin}vw }}"
    return f"<style>{style} svg {{ display: block }} {rules}</style>{ICON}"


def preview():
    styles = "".join(
        (ROOT / f"static/css/{name}.css").read_text(encoding="utf-8")
        for name in ("common/base", "boards/board")
    )
    art = {"icon": ICON, "board": CLASSIC.board, "squares": [0, 0], "tokens": ["star", "moon"]}
    return f"<style>{styles}</style>{Template(PREVIEW).render(Context(art))}"


def pictures():
    yield "icon-192", 192, 192, icon()
    yield "icon-512", 512, 512, icon()
    yield "maskable", 512, 512, icon(18, YELLOW)  # Android may cut off all but a middle circle.
    yield "touch-icon", 180, 180, icon(6, YELLOW)  # iOS paints transparency black.
    # Android's status bar uses only its outline.
    yield "badge", 96, 96, icon(rules="rect { fill: none } svg { filter: brightness(0) invert(1) }")
    yield "preview", 1200, 630, preview()


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    with chromium() as browser:
        for name, width, height, html in pictures():
            page = browser.new_page(viewport={"width": width, "height": height})
            page.set_content(f"<!doctype html>{html}")
            picture = page.screenshot(omit_background=True)
            small = subprocess.check_output([require("pngquant", "pngquant"), "-"], input=picture)
            (IMAGES / f"{name}.png").write_bytes(small)
