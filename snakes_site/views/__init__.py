"""The pages that are about the server, not about a game."""
