"""Scripts, styles and the icon for a page that can download nothing."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.templatetags.static import static


def read_static_file(name: str) -> str:
    return Path(str(finders.find(name))).read_text(encoding="utf-8")


def bundle(source: str) -> str:
    """Return the text that `tools/build.mjs` made of a script or a stylesheet."""
    return read_static_file(static(source).removeprefix(settings.STATIC_URL))


def head(styles: Sequence[str], scripts: Sequence[str], module: str) -> dict[str, Any]:
    """Return the context of `offline/head.html`. Its `policy` lets nothing else load or run."""
    style = "".join(styles)
    hashes = " ".join(map(_hash, [*scripts, module]))
    return {
        "style": style,
        "scripts": scripts,
        "module": module,
        "icon": b64encode(read_static_file("img/icon.svg").encode()).decode(),
        "policy": f"default-src 'none'; style-src {_hash(style)}; script-src {hashes}; "
        "img-src data:; base-uri 'none'; form-action 'none'",
    }


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
