"""Series that a class runs, which are called supervised.

- Only the class's people, and the host, may see their games. They are on no home page, and notify
  nobody.
- Their players cannot manage seats or change the rules, because the teacher does that.
- While one has a `hold`, it takes no moves.

`game.classes` imports this package, and not the other way round. So it sets `supervisor` when it
starts, and writes to its games through `services.supervised`.
"""

from collections.abc import Mapping, Sequence
from typing import Protocol

from game.common.identity import browser_in
from game.models import Hold, Player
from game.play.records import Record
from game.play.setups import Setup


class Supervisor(Protocol):
    def admits(self, series: str, cookies: Mapping[str, str]) -> bool:
        """Return whether a browser may see the games of this series."""

    def address(self, series: str) -> str:
        """Return the page of the class that runs it, which leads a pupil to their current game."""

    def adjust_rematch(self, series: str, setup: Setup, players: Sequence[Player]) -> Setup:
        """Apply the teacher's changes to a rematch's unsaved players, and return its setup."""

    def find(self, codes: Sequence[str], token: str) -> str | None:
        """Return the address for a class's code, or for its private link if there is a token."""

    def find_by_number(self, number: int, browser: str, creator: str) -> str | None:
        """Return the address for a lesson's number. Raise `RefusedError` after many wrong ones."""


supervisor: Supervisor = NotImplemented


def is_open_to(game: Record, browser: str | None) -> bool:
    """Return whether the record alone shows that a browser may see it, as it nearly always does."""
    return not game.is_supervised or bool(game.seats_of(browser))


def may_see(game: Record, cookies: Mapping[str, str]) -> bool:
    if not game.is_supervised:
        return True
    return is_open_to(game, browser_in(cookies)) or supervisor.admits(game.series, cookies)


def address_instead(game: Record, browser: str) -> str | None:
    """Return where a player belongs, if the class has ended their game."""
    is_left_behind = game.hold == Hold.ENDED and game.seats_of(browser)
    return supervisor.address(game.series) if is_left_behind else None
