"""Joins the files that a page needs at once, as they are collected. The sources run unjoined too.

Over HTTP/1.1 a browser fetches six files at a time, each with its own headers and compression.
Modules are only laid end to end, so those of one pack must not share a top-level name.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Final

# Each takes in whatever it imports, unless an earlier one has it.
PACKS: Final = ("js/site.js", "js/game.js", "js/play.js")
APART: Final = "js/admin/"  # These share helpers with the pages, but must not run the pages' code.

_IMPORT = re.compile(
    r'^import (?:\{(?P<names>[^}]*)\} from |\* as (?P<alias>\w+) from )?"(?P<path>\.[^"]+)";$',
    re.MULTILINE,
)
_EXPORT = re.compile(r"^export (?:async )?(?:function|class|const) (\w+|\{[^}]*\})", re.MULTILINE)
_CSS_IMPORT = re.compile(r'@import "([^"]+)";')


def join_styles(sources: Mapping[str, str]) -> dict[str, str]:
    def joined(name: str) -> str:
        return _CSS_IMPORT.sub(lambda found: joined(_beside(name, found[1])), sources[name])

    return {name: joined(name) for name in sources}


def join_modules(sources: Mapping[str, str]) -> dict[str, str]:
    """Each pack with its members in it, and every other module importing from the packs."""
    pack_of: dict[str, str] = {}  # In an order in which they can run.

    def take_in(name: str, pack: str) -> None:
        if name not in pack_of:
            for target, _ in _imports(name, sources[name]):
                take_in(target, pack)
            pack_of[name] = pack

    for pack in PACKS:
        take_in(pack, pack)
    members = {name: [name] for name in sources if not name.startswith(APART)}
    members |= {pack: [name for name in pack_of if pack_of[name] == pack] for pack in PACKS}
    return {**sources, **{name: _joined(own, sources, pack_of) for name, own in members.items()}}


def _joined(members: list[str], sources: Mapping[str, str], pack_of: Mapping[str, str]) -> str:
    folder = posixpath.dirname(members[-1])
    wanted: dict[str, set[str]] = defaultdict(set)
    aliases: dict[str, str] = {}
    for member in members:
        for target, found in _imports(member, sources[member]):
            if target not in members:
                names = _exports(sources[target]) if found["alias"] else _split(found["names"])
                wanted[_relative(pack_of.get(target, target), folder)].update(names)
            if found["alias"]:
                aliases[found["alias"]] = target

    def namespaces(of: list[str]) -> Iterator[str]:
        for alias in (alias for alias, target in aliases.items() if target in of):
            yield f"const {alias} = {{ {', '.join(_exports(sources[aliases[alias]]))} }};"

    lines = [
        f'import {{ {", ".join(sorted(names))} }} from "{at}";' for at, names in wanted.items()
    ]
    lines += namespaces([target for target in aliases.values() if target not in members])
    for member in members:
        lines += [_moved(member, _IMPORT.sub("", sources[member]), folder), *namespaces([member])]
    return "\n".join(lines)


def _moved(name: str, source: str, folder: str) -> str:
    """With its `import()` calls leading to the same files from another folder."""
    return re.sub(
        r'(?<=import\(")\.[^"]+', lambda found: _relative(_beside(name, found[0]), folder), source
    )


def _imports(name: str, source: str) -> list[tuple[str, re.Match[str]]]:
    return [(_beside(name, found["path"]), found) for found in _IMPORT.finditer(source)]


def _exports(source: str) -> list[str]:
    return [name for names in _EXPORT.findall(source) for name in _split(names.strip("{}"))]


def _split(names: str | None) -> list[str]:
    return [name.strip() for name in (names or "").split(",") if name.strip()]


def _beside(name: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), path))


def _relative(name: str, folder: str) -> str:
    path = posixpath.relpath(name, folder)
    return path if path.startswith(".") else f"./{path}"
