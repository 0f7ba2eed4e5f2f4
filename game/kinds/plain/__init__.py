"""The plain game, in which there is nothing to decide."""
