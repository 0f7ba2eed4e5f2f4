"""What the review of a finished game shows, with one module for each kind of game."""
