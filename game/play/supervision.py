"""All that the game knows of classes.

A game is *supervised* if its `supervisor` has the code of a class, which its rematches inherit.

- Only the class's people, and the host, may see it. It is on no home page, and notifies nobody.
- Its players cannot manage seats or change its rules, because the teacher does that.
- While it has a `hold`, it takes no moves.

`game.classes` imports the game, so the game loads that app's answers by name, and nothing else.
"""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Protocol, cast

from game.common.identity import browser_in
from game.models import Hold
from game.play.records import Record


class Supervisor(Protocol):
    def admits(self, code: str, cookies: Mapping[str, str]) -> bool:
        """Return whether a browser may see the games of the class with this code."""

    def address(self, code: str) -> str:
        """Return the class's page, which leads a pupil to their current game."""

    def find(self, codes: Sequence[str], token: str) -> str | None:
        """Return the address for a class's code, or for its private link if there is a token."""


def supervisor() -> Supervisor:
    return cast(Supervisor, import_module("game.classes.supervisor"))


def is_open_to(game: Record, browser: str | None) -> bool:
    """Return whether the record alone shows that a browser may see it, as it nearly always does."""
    return not game.supervisor or bool(game.seats_of(browser))


def may_see(game: Record, cookies: Mapping[str, str]) -> bool:
    if not game.supervisor:
        return True
    return is_open_to(game, browser_in(cookies)) or supervisor().admits(game.supervisor, cookies)


def address_instead(game: Record, browser: str) -> str | None:
    """Return where a player belongs, if the class has ended their game."""
    is_left_behind = game.hold == Hold.ENDED and game.seats_of(browser)
    return supervisor().address(game.supervisor) if is_left_behind else None
