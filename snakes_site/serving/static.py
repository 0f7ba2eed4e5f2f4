"""The middleware that serves static files."""

import re
from typing import Any

from django.http import HttpRequest
from servestatic.middleware import ServeStaticMiddleware

_BUNDLE = re.compile(r"/dist/[^/]+\.[0-9A-Z]{8}\.\w+$")


class StaticFilesMiddleware(ServeStaticMiddleware):  # type: ignore[misc]
    """Adapts ServeStatic to the bundles, whose names are hashed by esbuild instead of Django."""

    def immutable_file_test(self, path: str, url: str) -> bool:
        return bool(_BUNDLE.search(url) or super().immutable_file_test(path, url))

    @staticmethod
    async def aserve(static_file: Any, request: HttpRequest) -> Any:
        """A file that never changes needs no validators, which cost a first visit 0.7 KB."""
        response = await ServeStaticMiddleware.aserve(static_file, request)
        if "immutable" in response.get("Cache-Control", ""):
            del response["ETag"], response["Last-Modified"]
        return response

    def add_files_from_finders(self) -> None:
        """Prefer the collected copy of a file to its source, because only it is compressed."""
        collected = dict(self.files)
        super().add_files_from_finders()
        self.files.update(collected)
