"""What a kind of game is. The kinds themselves are in `game.kinds`, and nothing here names one.

In every kind the player decides first and the server throws afterwards, and both are stored in one
`Move`. Rooms, sockets, forms and the admin ask a game's `Kind`, and never test which one it is.
"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, ClassVar, Final, Self

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from game.core import odds
from game.core.board import Board
from game.core.lengths import figures
from game.core.rules import Dice, Finish, Rules, State
from game.core.solved import SolvedBoards
from game.models import Game
from game.play.history import History, Json, Seat

PLAIN: Final = "plain"  # The name of the kind that a game has unless another is chosen.
KINDS: Final[dict[str, type["Kind"]]] = {}  # By name, in the order of `INSTALLED_APPS`.

Choice = Mapping[str, object]  # The fields of a roll, as a player sent them.


@dataclass(frozen=True)
class Kind:
    """Its fields are the options that were chosen. Its methods do what the plain game does.

    Defining a subclass registers it. Its templates, scripts and styles are in `kinds/<name>/`.
    """

    name: ClassVar[str]
    title: ClassVar[Any]

    def __init_subclass__(cls) -> None:
        KINDS[cls.name] = cls

    @classmethod
    def template(cls, name: str) -> str:
        return f"kinds/{cls.name}/{name}.html"

    # Choosing it

    fields: ClassVar[Mapping[str, forms.Field]] = {}  # What it adds to the form of choices.
    chosen_by: ClassVar[str] = ""  # The field that asks for this kind when it is not empty.
    settles: ClassVar[tuple[str, ...]] = ()  # Which of `dice` and `finish` it ignores.

    @classmethod
    def chosen(cls, choices: Json, before: "Kind | None") -> Self:
        """Make it from the cleaned `fields`, or raise `ValidationError`.

        `before` is the kind of the game that this one follows or copies, if there is one.
        """
        return cls()

    def choices(self) -> Json:
        """Return the values of `fields` that ask for these options again."""
        return {}

    def why_only_one_screen(self) -> str:
        """Return a sentence, if these options work only when one browser holds every seat."""
        return ""

    @classmethod
    def choices_context(cls, form: forms.Form, browser: str, before: "Kind | None") -> Json:
        """Return what its `choices.html` needs besides the form."""
        return {}

    @staticmethod
    def rules(seats: int, dice: int, finish: Finish, board: Board) -> Rules:
        return Rules(seats, dice, finish, board)

    def summary(self, rules: Rules) -> str:
        """Return a few words about the options for the lobby, if any are worth saying."""
        return ""

    # Storing it

    def options(self) -> Json:
        return asdict(self)

    @classmethod
    def from_options(cls, options: Json) -> Self:
        return cls(**options)

    @classmethod
    def attach(cls, games: Mapping[Game, Self]) -> None:
        """Store whatever else these new games need, in the transaction that creates them."""

    def deal(self, are_robots: Sequence[bool]) -> Json:
        """Draw whatever a game starts with. It is stored, and no page is sent it unasked."""
        return {}

    def check(self, game: History) -> None:
        """Raise `ValueError` or `LookupError` if the stored decisions do not fit the moves."""

    def carried_over(self, game: History, seat: int, following: "Kind") -> Json | None:
        """Return the `earlier_progress` with which a player begins a rematch of that kind."""
        return None

    # Moves

    # An open room keeps its own board's solution alive, so no method has to wait for it.
    solved_boards: ClassVar[SolvedBoards[Any]] = odds.solved_boards
    # The columns of a move that hold the faces that were thrown, for the page about the dice.
    thrown_columns: ClassVar[tuple[str, ...]] = ("die1", "die2")

    def decide(self, game: History, choice: Choice, thrown: Dice) -> tuple[Dice, Json]:
        """Turn a choice and two thrown dice into the dice that move the token, and a decision.

        It raises `RefusedError` if the choice is not one of those on offer.
        """
        return thrown[: game.rules.dice], {}

    def robot_choice(self, game: History) -> Choice:
        return {}

    # Its pace

    seconds_to_decide: ClassVar[float] = 0
    # How many times longer than usual Robot thinks, so that people can follow what it decides.
    robot_slowness: ClassVar[float] = 1

    def mean_moves(self, rules: Rules) -> float | None:
        """Return the length of an average game, or None if that is still being worked out."""
        return figures(rules).mean_throws

    # What it adds to the wire messages

    def rules_fields(self) -> Json:
        return {"kind": self.name}

    def opening_fields(self, game: History) -> Json:
        return {"opening": _chances(game, game.rules.start)}

    def update_fields(self, game: History) -> Json:
        return {}

    def private_fields(self, game: History) -> Json:
        """Return what replaces some `update_fields` for a browser that holds the seat on turn."""
        return {}

    def player_fields(self, game: History) -> list[Json]:
        """Return one dictionary for each seat that is taken."""
        return [{}] * len(game.seats)

    def move_fields(self, game: History, index: int) -> Json:
        return {"chances": _chances(game, game.moves[index].state)}

    # The review

    def review(self, game: History, you: list[int]) -> Json:
        """Return the context of its `review.html`, for whoever holds the seats `you`."""
        return {}

    # The admin panel

    move_heading: ClassVar[Any] = _("What play() returns")  # Above its `admin_move.html`.
    move_caption: ClassVar[Any] = _(
        "Move %(number)d of %(last)d: %(name)s throws %(dice)s and ends on %(square)d."
    )
    export_headings: ClassVar[Sequence[Any]] = ()

    def move_details(self, game: History, index: int) -> Json:
        """Return the `details` that its `admin_move.html` and `export_cells` are given."""
        return {}

    def export_cells(self, details: Json) -> list[object]:
        return []

    def facts(self, request: HttpRequest) -> list[tuple[str, str]]:
        """Describe the options, each by a heading and a value."""
        return []

    def seat_facts(self, game: History, seat: Seat) -> list[tuple[str, str]]:
        return []


def rounded(chances: Sequence[float]) -> list[float]:
    return [round(chance, 4) for chance in chances]


def _chances(game: History, state: State) -> list[float]:
    return rounded(odds.odds_for(game.rules).chances(state))
