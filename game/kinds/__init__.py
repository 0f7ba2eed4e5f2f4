"""The kinds of game. Each is an app whose `kind.py` has one subclass of `game.play.kinds.Kind`."""
