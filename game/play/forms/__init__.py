"""What people type and choose for a game, checked and tidied."""
