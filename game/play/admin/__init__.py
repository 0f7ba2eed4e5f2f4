"""The admin panel. Moves and rules are read-only, so no edit can corrupt a game.

`games.py` has the `ModelAdmin` and its routes, and is the place to start reading.
"""
