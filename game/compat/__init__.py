"""Old names that only outside programs use. Nothing in the product imports them.

An earlier release offered these names, so they must keep working where they were. Each module
here holds the old names of the product module that it is named after, and that module hands them
out through `old_names`. A newcomer can skip this package.
"""

import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any


def old_names(module_name: str) -> Callable[[str], Any]:
    """Return a module-level `__getattr__` (PEP 562) that finds the module's old names."""

    def find(name: str) -> Any:
        if name == "__all__" or not name.startswith("_"):
            aliases = import_module(f"{__name__}.{module_name.rpartition('.')[2]}")
            if name == "__all__":  # This is what `from module import *` asks for.
                current = vars(sys.modules[module_name])
                return [*(one for one in current if not one.startswith("_")), *aliases.__all__]
            if name in aliases.__all__:
                return getattr(aliases, name)
        raise AttributeError(f"module {module_name!r} has no attribute {name!r}")

    return find
