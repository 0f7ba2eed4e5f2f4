"""The storage behind `{% static %}` and `collectstatic`."""

import json
import posixpath
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from servestatic.storage import CompressedManifestStaticFilesStorage

# By folder of entry points, then by source: the paths of its bundle and chunks.
Bundles = dict[str, dict[str, list[str]]]


class ModuleStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Gives a script or a stylesheet the address of its bundle, which `tools/build.mjs` wrote.

    Other files get Django's hashed names, or keep their plain ones until they are collected.
    """

    def url(self, name: str, force: bool = False) -> str:
        bundles = self.bundle_urls(name, entry=name)
        return bundles[0] if bundles else super().url(name, force)

    def bundle_urls(self, source: str, entry: str) -> list[str]:
        """The bundle of `source` and the chunks that it imports, for a page that runs `entry`."""
        # In development the bundles are rebuilt while the server runs.
        manifest = _read_bundles() if settings.DEBUG else self._bundles
        paths = manifest.get(posixpath.dirname(entry), {}).get(source, [])
        return [self.base_url + path for path in paths]

    @cached_property
    def _bundles(self) -> Bundles:
        return _read_bundles()

    def stored_name(self, name: str) -> str:
        return super().stored_name(name) if self.hashed_files else name

    def file_hash(self, name: str | None, content: Any = None) -> str | None:
        """Bundles import each other by the hashed names that esbuild gave them."""
        return None if name and Path(name).parts[0] == "dist" else super().file_hash(name, content)

    def post_process(self, paths: dict[str, Any], **options: Any) -> Iterator[Any]:
        """No page loads the bundles' sources, so they need no hashing or compressing."""
        served = {name: paths[name] for name in paths if Path(name).parts[0] not in {"js", "css"}}
        yield from super().post_process(served, **options)

    def compress_files(self, paths: set[str]) -> Any:
        """Brotli is slow. The admin's unused libraries would take most of a first start."""
        return super().compress_files(
            {path for path in paths if "vendor" not in path or "jquery.min" in path}
        )


def _read_bundles() -> Bundles:
    manifest = Path(str(finders.find("dist/manifest.json")))
    bundles: Bundles = json.loads(manifest.read_text(encoding="utf-8"))
    return bundles
