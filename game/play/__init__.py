"""Games in play: reading and changing them, their live rooms, their pages and their admin."""
