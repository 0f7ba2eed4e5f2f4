"""The writes to games, with one module for each topic.

Each service commits first and tells open pages afterwards. It raises `DeclinedError` (or, for a
move, `RefusedError`) when it changes nothing. Import a service from its topic's module.
"""

from typing import TYPE_CHECKING

from game import compat

if not TYPE_CHECKING:
    __getattr__ = compat.old_names(__name__)
