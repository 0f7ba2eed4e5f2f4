"""This module has only old names, which are defined in `game.compat.geometry`."""

from game import compat

__getattr__ = compat.old_names(__name__)
