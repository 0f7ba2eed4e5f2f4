import hashlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rcssmin import cssmin
from rjsmin import jsmin
from servestatic.storage import CompressedManifestStaticFilesStorage

from snakes_site.backends.joining import join_modules, join_styles

_IMPORTS = re.compile(r"^import [^;]*;", re.MULTILINE)


class ModuleStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Joined, hashed and compressed static files, or the plain ones until they are collected."""

    # Otherwise ES imports keep their plain names, and a browser could mix old and new modules.
    support_js_module_import_aggregation = True

    _scripts_hash = ""

    def stored_name(self, name: str) -> str:
        return super().stored_name(name) if self.hashed_files else name

    def post_process(
        self, paths: dict[str, Any], dry_run: bool = False, **options: Any
    ) -> Iterator[Any]:
        def ours(folder: str) -> dict[str, str]:
            found = {name.replace("\\", "/"): source for name, source in paths.items()}
            return {
                name: Path(storage.path(path)).read_text(encoding="utf-8")
                for name, (storage, path) in sorted(found.items())
                if name.startswith(f"{folder}/") and name.endswith(f".{folder}")
            }

        if not dry_run:
            scripts = {name: _small(text) for name, text in join_modules(ours("js")).items()}
            styles = {name: cssmin(text) for name, text in join_styles(ours("css")).items()}
            self._scripts_hash = hashlib.sha256(repr(scripts).encode()).hexdigest()[:12]
            for name, text in (scripts | styles).items():
                self.delete(name)  # With `--link`, it is the source itself.
                Path(self.path(name)).write_text(text, encoding="utf-8")
                paths[str(Path(name))] = self, name
        yield from super().post_process(paths, dry_run, **options)

    def file_hash(self, name: str | None, content: Any = None) -> str | None:
        """Our scripts share one, because a pack and what it loads later import each other."""
        is_ours = name and Path(name).parts[0] == "js" and self._scripts_hash
        return self._scripts_hash if is_ours else super().file_hash(name, content)

    def compress_files(self, paths: set[str]) -> Any:
        """Brotli is slow. The admin's unused libraries would take most of a first start."""
        return super().compress_files(
            {path for path in paths if "vendor" not in path or "jquery.min" in path}
        )


def _small(script: str) -> str:
    """Its imports stay as they are written, which is how Django finds them to add their hashes."""
    return "\n".join([*_IMPORTS.findall(script), jsmin(_IMPORTS.sub("", script))])
