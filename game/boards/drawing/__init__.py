"""Computes the picture of a board in plain Python. The templates turn the result into SVG.

`routes` bends the snakes, `art` gathers all that is painted, and `layout` places the squares, their
numbers and the tokens. Points are complex numbers, as `game.core.shapes` explains.
"""
