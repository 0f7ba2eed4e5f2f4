"""Reading games. `values` has the immutable records, and `queries` loads them from the database."""

from game.play.records.queries import (
    LISTED_GAMES,
    REQUEST_LIFE,
    ROBOT_MEMORY,
    Row,
    games_of,
    games_with_robots,
    latest_in_series,
    lengths_of_series,
    load,
    stamps,
)
from game.play.records.values import Record, Request, Stamp

__all__ = [
    "LISTED_GAMES",
    "REQUEST_LIFE",
    "ROBOT_MEMORY",
    "Record",
    "Request",
    "Row",
    "Stamp",
    "games_of",
    "games_with_robots",
    "latest_in_series",
    "lengths_of_series",
    "load",
    "stamps",
]
