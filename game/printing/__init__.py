"""A game on paper: the board, and a set's cards and key."""
