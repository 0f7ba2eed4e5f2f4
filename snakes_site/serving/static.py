"""The middleware that serves static files."""

import re

from servestatic.middleware import ServeStaticMiddleware

_BUNDLE = re.compile(r"/dist/[^/]+\.[0-9A-Z]{8}\.\w+$")


class StaticFilesMiddleware(ServeStaticMiddleware):  # type: ignore[misc]
    """Adapts ServeStatic to the bundles, whose names are hashed by esbuild instead of Django."""

    def immutable_file_test(self, path: str, url: str) -> bool:
        return bool(_BUNDLE.search(url) or super().immutable_file_test(path, url))

    def add_files_from_finders(self) -> None:
        """Prefer the collected copy of a file to its source, because only it is compressed."""
        collected = dict(self.files)
        super().add_files_from_finders()
        self.files.update(collected)
