"""The plain game, in which there is nothing to decide. The other kinds override its methods."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Final, NamedTuple

from game.core import odds
from game.core.rules import Dice, State
from game.core.solved import SolvedBoards

if TYPE_CHECKING:
    from game.play.records import Record

Json = dict[str, Any]
Decision = Json | None  # What a move stores beside its dice. A plain move stores None.


class Choice(NamedTuple):
    """What a player sends with a roll, before it has been checked."""

    answer: object = None
    die: object = None


NO_CHOICE: Final = Choice()


@dataclass(frozen=True)
class Kind:
    name: ClassVar[str] = "plain"
    # An open room keeps its own board's solution alive, so these methods never have to wait for it.
    solved_boards: ClassVar[SolvedBoards[Any]] = odds.solved_boards
    # How many times longer than usual Robot thinks, so that people can follow what it decides.
    robot_slowness: ClassVar[float] = 1

    # Moves

    def decide(self, game: "Record", choice: Choice, thrown: Dice) -> tuple[Dice, Decision]:
        """Turn a choice and two thrown dice into the dice that move the token, and what to store.

        It raises `RefusedError` if the choice is not one of those on offer.
        """
        return thrown[: game.rules.dice], None

    def robot_choice(self, game: "Record") -> Choice:
        return NO_CHOICE

    def check(self, game: "Record") -> None:
        """Raise `ValueError` or `LookupError` if the stored decisions do not fit the moves."""

    # Rematches

    def setup_fields(self) -> Json:
        """Return the fields of a `Setup` that belong to this kind."""
        return {}

    def progress(self, game: "Record", seat: int) -> Json | None:
        """Return whatever a player carries into a rematch with the same questions."""
        return None

    # What this kind adds to the wire messages

    def rules_fields(self) -> Json:
        return {}

    def opening_fields(self, game: "Record") -> Json:
        return {"opening": self._chances(game, game.rules.start)}

    def update_fields(self, game: "Record") -> Json:
        return {}

    def player_fields(self, game: "Record") -> list[Json]:
        """Return one dictionary for each seat that is taken."""
        return [{}] * len(game.seats)

    def move_fields(self, game: "Record", index: int) -> Json:
        return {"chances": self._chances(game, game.history[index].state)}

    def _chances(self, game: "Record", state: State) -> list[float]:
        return rounded(odds.odds_for(game.rules).chances(state))


PLAIN: Final = Kind()


def rounded(chances: Sequence[float]) -> list[float]:
    return [round(chance, 4) for chance in chances]
