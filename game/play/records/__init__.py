"""Reading games. `values` has the immutable records, and `queries` loads them from the database."""

from game.play.records.queries import games_of, games_with_robots, latest_in_series, load, stamps
from game.play.records.values import Record, Stamp

__all__ = ["Record", "Stamp", "games_of", "games_with_robots", "latest_in_series", "load", "stamps"]
