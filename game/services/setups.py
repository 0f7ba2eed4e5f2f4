"""What a game is played with, as it is chosen for a new game or a rematch."""

from dataclasses import replace
from typing import Any, NamedTuple

from game.core.rules import CLASSIC, Rules
from game.core.surprise import surprise_board
from game.models import SURPRISE, rule_fields
from game.records import Record


class Setup(NamedTuple):
    rules: Rules = CLASSIC
    board_choice: str = "classic"
    counting: bool = False

    @classmethod
    def of(cls, game: Record) -> "Setup":
        return cls(game.rules, game.board_choice, game.counting)

    def with_fresh_board(self) -> "Setup":
        """Make a new board if the choice is a surprise. That is slow, so hold no lock meanwhile."""
        if self.board_choice != SURPRISE:
            return self
        return self._replace(rules=replace(self.rules, board=surprise_board(self.rules)))

    def columns(self) -> dict[str, Any]:
        """Return the fields of a new `Game` row."""
        choices = {"board_choice": self.board_choice, "counting": self.counting}
        return rule_fields(self.rules) | choices
