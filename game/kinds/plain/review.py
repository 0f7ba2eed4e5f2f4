"""What the review of a plain game shows: each player's luck."""

from typing import Any

from game.core.luck import luck
from game.play.records import Record


def analyse(game: Record, you: list[int]) -> dict[str, Any]:
    players = [
        (seat, game.moves_by(seat.number), tallies)
        for seat, tallies in zip(game.seats, luck(game.rules, game.history), strict=True)
    ]
    longest = max(max(tally) for _, _, tallies in players for tally in tallies.values())
    return {"players": players, "longest": longest}
