"""The game with questions."""
