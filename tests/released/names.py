"""Prints the public Python names of the checkout on the path, as JSON.

With no argument it finds the names that each module defines. Given an earlier output, it describes
those same names, wherever they are defined now.
"""

import ast
import inspect
import json
import logging
import sys
from collections.abc import Mapping
from enum import EnumType
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules


def public_modules():
    core = iter_modules(import_module("game.core").__path__, prefix="game.core.")
    return [
        "snakes_site.asgi",  # First, because it sets Django up.
        *("snakes_site.cli", "snakes_site.settings"),
        *("game", "game.models", "game.records", "game.services"),
        *(module.name for module in core),
    ]


def defined_in(module):
    """Not what it merely imports, nor its logger."""
    names = set(getattr(module, "__all__", []))
    for node in ast.walk(ast.parse(inspect.getsource(module))):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
    present = (name for name in names & set(vars(module)) if not name.startswith("_"))
    return sorted(name for name in present if not isinstance(vars(module)[name], logging.Logger))


def is_ours(thing):
    return str(getattr(thing, "__module__", "")).split(".")[0] in {"game", "snakes_site"}


def plain(value):
    """A constant as JSON. Raises TypeError for what is not mere data."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, complex):
        return [value.real, value.imag]
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list | range):
        return [plain(item) for item in value]
    raise TypeError


def signature(function):
    """Without annotations, and with `None` for every default."""
    parameters = [
        one.replace(annotation=one.empty, default=one.empty if one.default is one.empty else None)
        for one in inspect.signature(function).parameters.values()
    ]
    return str(inspect.Signature(parameters))


def describe(thing):
    if isinstance(thing, EnumType):
        return {"value": {member.name: member.value for member in thing}}
    if inspect.isclass(thing) and is_ours(thing):
        names = {name for base in thing.__mro__ if is_ours(base) for name in vars(base)}
        names |= set(getattr(thing, "__dataclass_fields__", []))
        members = {name: getattr(thing, name, None) for name in sorted(names) if name[0] != "_"}
        methods = {name: describe(it) for name, it in members.items() if inspect.isfunction(it)}
        described = {"members": {name: methods.get(name, {}) for name in members}}
        return described | ({} if issubclass(thing, Exception) else {"signature": signature(thing)})
    if callable(thing) and is_ours(thing):
        return {"signature": signature(thing)}
    try:
        return {"value": plain(thing)}
    except TypeError:
        return {}


def describe_setting(name, value):
    """Lists and dictionaries wire the site together and may change. The key is the host's own."""
    return {} if isinstance(value, list | dict) or name == "SECRET_KEY" else describe(value)


def main(earlier=None):
    wanted = json.loads(Path(earlier).read_text(encoding="utf-8")) if earlier else {}
    found = {}
    for path in wanted or public_modules():
        module = import_module(path)
        names = wanted[path] if earlier else defined_in(module)
        things = {name: getattr(module, name) for name in names if hasattr(module, name)}
        found[path] = {
            name: describe_setting(name, it) if path == "snakes_site.settings" else describe(it)
            for name, it in things.items()
        }
    print(json.dumps(found))


if __name__ == "__main__":
    main(*sys.argv[1:])
