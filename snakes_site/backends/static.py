from typing import Any

from servestatic.storage import CompressedManifestStaticFilesStorage


class ModuleStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed and compressed static files, or the plain ones until `collectstatic` has run."""

    # Otherwise ES imports keep their plain names, and a browser could mix old and new modules.
    support_js_module_import_aggregation = True

    def stored_name(self, name: str) -> str:
        return super().stored_name(name) if self.hashed_files else name

    def compress_files(self, paths: set[str]) -> Any:
        """Brotli is slow. The admin's unused libraries would take most of a first start."""
        return super().compress_files(
            {path for path in paths if "vendor" not in path or "jquery.min" in path}
        )
