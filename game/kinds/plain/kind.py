from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from game.core.luck import luck
from game.play.history import History, Json
from game.play.kinds import PLAIN, Kind


@dataclass(frozen=True)
class Plain(Kind):
    name = PLAIN
    title = _("Plain")

    def rules_fields(self) -> Json:
        return {}  # On the wire, only the other kinds are named.

    def review(self, game: History, you: list[int]) -> Json:
        """Show each player's luck."""
        of_seats = luck(game.rules, [move.outcome for move in game.moves])
        players = [
            (seat, game.moves_by(seat.number), tallies)
            for seat, tallies in zip(game.seats, of_seats, strict=True)
        ]
        longest = max(max(tally) for *_seat, tallies in players for tally in tallies.values())
        return {"players": players, "longest": longest}
