"""What a game is played with. It is one value from the form to the row, so no part can be lost."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Final, Self

from game.core.board import Board, InvalidBoardError, Pairs
from game.core.lengths import check_playable
from game.core.rules import CLASSIC, Finish, Rules
from game.core.surprise import surprise_board
from game.models import SURPRISE
from game.play.history import Json
from game.play.kinds import KINDS, PLAIN, Kind

COLUMNS: Final = (
    *("seats", "dice", "finish", "side", "jumps"),
    *("board_choice", "counting", "kind", "options"),
)


def _plain() -> Kind:
    return KINDS[PLAIN]()


@dataclass(frozen=True, slots=True)
class Setup:
    rules: Rules = CLASSIC  # As `kind.rules` made them.
    board_choice: str = "classic"
    counting: str = ""
    kind: Kind = field(default_factory=_plain)

    @classmethod
    def from_columns(cls, row: Mapping[str, Any]) -> Self:
        kind = KINDS[row["kind"]].from_options(row["options"])
        pairs = tuple((start, end) for start, end in row["jumps"])
        rules = _rules(kind.name, row["seats"], row["dice"], row["finish"], row["side"], pairs)
        return cls(rules, row["board_choice"], row["counting"], kind)

    def columns(self) -> Json:
        """Return the `COLUMNS` of a `Game` row. They are plain JSON, so they can also be one."""
        rules, kind = self.rules, self.kind
        jumps = [list(pair) for pair in rules.board.pairs]
        of_rules = rules.seats, rules.dice, rules.finish, rules.board.side, jumps
        values = *of_rules, self.board_choice, self.counting, kind.name, kind.options()
        return dict(zip(COLUMNS, values, strict=True))

    def choices(self) -> Json:
        """Return the fields of the form of choices that ask for this setup again."""
        rules = self.rules
        common = {"seats": rules.seats, "dice": rules.dice, "finish": rules.finish}
        free = {name: value for name, value in common.items() if name not in self.kind.settles}
        return {
            **free,
            "board": self.board_choice,
            "counting": self.counting,
            **self.kind.choices(),
        }

    def for_seats(self, seats: int) -> Self:
        return replace(self, rules=replace(self.rules, seats=seats))

    def with_fresh_board(self) -> Self:
        """Make a new board if the choice is a surprise. That is slow, so hold no lock meanwhile."""
        if self.board_choice != SURPRISE:
            return self
        while True:  # A board that was made for two dice may have to suit one die too.
            rules = replace(self.rules, board=surprise_board(self.rules))
            with suppress(InvalidBoardError):
                check_board(rules)
                return replace(self, rules=rules)


def check_board(rules: Rules) -> None:
    """Raise `InvalidBoardError` unless the board works with every number of dice that is thrown."""
    for dice in rules.dice_counts:
        check_playable(Rules(dice=dice, finish=rules.finish, board=rules.board))


@lru_cache(256)  # Games with equal rules share one value.
def _rules(kind: str, seats: int, dice: int, finish: Finish, side: int, pairs: Pairs) -> Rules:
    return KINDS[kind].rules(seats, dice, finish, Board(side, pairs))
