"""What a game is played with, as it is chosen for a new game or a rematch."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from game.core.board import InvalidBoardError
from game.core.lengths import check_playable
from game.core.questions import Question
from game.core.rules import CLASSIC, Rules
from game.core.surprise import surprise_board
from game.core.tactics.robots import DEFAULT_ROBOT
from game.core.tactics.rules import TacticsRules
from game.models import SURPRISE, kind_of, rule_fields
from game.play.records import Record
from game.questions.models import Deck


class Setup(NamedTuple):
    rules: Rules = CLASSIC
    board_choice: str = "classic"
    counting: bool = False
    questions: Sequence[Question] = ()
    robots: str = ""  # How they play Tactics.
    adding: bool = False

    @classmethod
    def of(cls, game: Record) -> "Setup":
        own_fields = game.kind.setup_fields()
        return cls(game.rules, game.board_choice, game.counting, adding=game.adding, **own_fields)

    def with_fresh_board(self) -> "Setup":
        """Make a new board if the choice is a surprise. That is slow, so hold no lock meanwhile."""
        if self.board_choice != SURPRISE:
            return self
        while True:  # With questions, a board that was made for two dice must suit one die too.
            rules = replace(self.rules, board=surprise_board(self.rules))
            with suppress(InvalidBoardError):
                check_board(rules)
                return self._replace(rules=rules)

    def columns(self) -> dict[str, Any]:
        """Return the fields of a new `Game` row. Call it in the transaction that saves the row."""
        return {
            **rule_fields(self.rules),
            "kind": kind_of(self.rules),
            "board_choice": self.board_choice,
            "counting": self.counting,
            "adding": self.adding,
            "deck": Deck.objects.store(self.questions) if self.questions else None,
            "seed": secrets.token_hex(16) if self.questions else "",
            "robots": (self.robots or DEFAULT_ROBOT)
            if isinstance(self.rules, TacticsRules)
            else "",
        }


def check_board(rules: Rules) -> None:
    """Raise `InvalidBoardError` unless the board works with every number of dice that is thrown."""
    for dice in rules.dice_counts:
        check_playable(Rules(dice=dice, finish=rules.finish, board=rules.board))
