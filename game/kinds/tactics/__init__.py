"""Tactics. Its arithmetic is in `game.core.tactics`, which programs may use without Django."""
