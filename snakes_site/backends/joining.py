"""Joins the files that a page needs at once, as they are collected. The sources run unjoined too.

Over HTTP/1.1 a browser fetches six files at a time, each with its own headers and compression.
Modules are only laid end to end, so those of one pack must not share a top-level name.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Final

# Each takes in whatever it imports, unless an earlier one has it.
PACKS: Final = ("js/site.js", "js/game.js", "js/play.js")
APART: Final = "js/admin/"  # These share helpers with the pages, but must not run the pages' code.

_IMPORT = re.compile(
    r'^import (?:\{(?P<names>[^}]*)\} from |\* as (?P<alias>\w+) from )?"(?P<path>\.[^"]+)";$',
    re.MULTILINE,
)
_EXPORT = re.compile(r"^export (?:async )?(?:function|class|const) (\w+)", re.MULTILINE)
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
    names: dict[str, set[str]] = defaultdict(set)  # What is wanted from each other file.
    aliases: dict[str, set[str]] = defaultdict(set)  # What each is called as a whole.
    for member in members:
        for target, found in _imports(member, sources[member]):
            place = target if target in members else _relative(pack_of.get(target, target), folder)
            names[place].update(_split(found["names"]))
            aliases[place].update(_split(found["alias"]))

    lines = []
    for place in (place for place in names if place not in members):
        lines.append(f'import {{ {", ".join(sorted(names[place]))} }} from "{place}";')
        lines += [f'import * as {alias} from "{place}";' for alias in sorted(aliases[place])]
    for member in members:
        lines.append(_moved(member, _IMPORT.sub("", sources[member]), folder))
        exports = ", ".join(_EXPORT.findall(sources[member]))
        lines += [f"const {alias} = {{ {exports} }};" for alias in sorted(aliases[member])]
    return "\n".join(lines)


def _moved(name: str, source: str, folder: str) -> str:
    """With its `import()` calls leading to the same files from another folder."""
    return re.sub(
        r'(?<=import\(")\.[^"]+', lambda found: _relative(_beside(name, found[0]), folder), source
    )


def _imports(name: str, source: str) -> list[tuple[str, re.Match[str]]]:
    return [(_beside(name, found["path"]), found) for found in _IMPORT.finditer(source)]


def _split(names: str | None) -> list[str]:
    return [name.strip() for name in (names or "").split(",") if name.strip()]


def _beside(name: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), path))


def _relative(name: str, folder: str) -> str:
    path = posixpath.relpath(name, folder)
    return path if path.startswith(".") else f"./{path}"
