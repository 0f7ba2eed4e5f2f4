from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from game.common.errors import RefusedError
from game.common.fields import OneOf
from game.core.board import Board, is_whole
from game.core.rules import Dice, Finish, Rules
from game.core.tactics import solution
from game.core.tactics.robots import DEFAULT_ROBOT, ROBOTS, easy
from game.core.tactics.rules import HAND_SIZE, hand_of, next_hand, tactics_rules
from game.kinds.tactics.hands import check_hands, hands_after, position_after
from game.kinds.tactics.review import analyse
from game.play.history import History, Json, Seat
from game.play.kinds import Choice, Kind, rounded
from game.play.refusals import ErrorCode
from game.play.services import faces, rolls


@dataclass(frozen=True)
class Tactics(Kind):
    """The player chooses one of the three dice in their hand, and throws that die again."""

    robots: str = DEFAULT_ROBOT  # A key of `ROBOTS`.

    name = "tactics"
    title = _("Tactics")

    # Choosing it

    fields = {  # noqa: RUF012
        "hand": OneOf([HAND_SIZE], _("In Tactics a hand has three dice."), ""),
        "robots": OneOf(ROBOTS, _("Choose easy robots or sharp ones."), DEFAULT_ROBOT),
    }
    chosen_by = "hand"
    settles = ("dice",)

    @classmethod
    def chosen(cls, choices: Json, before: Kind | None) -> Self:
        return cls(choices["robots"])

    def choices(self) -> Json:
        return {"hand": HAND_SIZE, "robots": self.robots}

    @staticmethod
    def rules(seats: int, dice: int, finish: Finish, board: Board) -> Rules:
        return tactics_rules(seats, finish=finish, board=board)

    def summary(self, rules: Rules) -> str:
        if self.robots == "sharp":
            return gettext("Sharp robots")
        return gettext("Easy robots") if rules.seats > 2 else ""

    # Playing it

    solved_boards = solution.solved_boards
    thrown_columns = ("decision__drawn",)  # The die that moves the token was chosen, not thrown.
    seconds_to_decide = 5
    robot_slowness = 2

    def deal(self, are_robots: Sequence[bool]) -> Json:
        hands = [hand_of(rolls.throw_dice()[0] for _die in range(HAND_SIZE)) for _ in are_robots]
        # This waits for the commit, so that games do not queue for the one row of totals.
        transaction.on_commit(partial(faces.count_deal, hands, are_robots), robust=True)
        return {"hands": hands}

    def check(self, game: History) -> None:
        check_hands(game)

    def decide(self, game: History, choice: Choice, thrown: Dice) -> tuple[Dice, Json]:
        die, drawn, hand = choice.get("die"), thrown[0], position_after(game, game.last)[1]
        if not (is_whole(die) and die in hand):
            raise RefusedError(ErrorCode.BAD_CHOICE)
        return (die,), {"drawn": drawn, "hand": list(next_hand(hand, die, drawn))}

    def robot_choice(self, game: History) -> Choice:
        is_stand_in = not game.seats[game.state.turn - 1].is_computer
        robot = easy if is_stand_in else ROBOTS[self.robots]
        return {"die": robot(solution.solution_for(game.rules), *position_after(game, game.last))}

    def mean_moves(self, rules: Rules) -> float | None:
        solving = solution.solved_boards.future(rules)  # It is too slow for a page to wait for.
        return solving.result().mean_moves(rules.seats) if solving.done() else None

    def review(self, game: History, you: list[int]) -> Json:
        return analyse(game, you)

    # The wire messages

    def rules_fields(self) -> Json:
        return {"kind": self.name, "hand": HAND_SIZE, "robots": self.robots}

    def opening_fields(self, game: History) -> Json:
        """The chances are null while the board is being solved, so that no new page waits."""
        solved, dealt = solution.solved_boards.if_solved(game.rules), hands_after(game, 0)
        return {
            "opening": solved and rounded(solved.chances(game.rules.start, dealt)),
            "dealt": dealt,
        }

    def update_fields(self, game: History) -> Json:
        if game.turn is None:
            return {"destinations": []}
        square, hand = position_after(game, game.last)
        ends = [{"die": die, **game.rules.destination(square, die)._asdict()} for die in hand]
        return {"destinations": ends}

    def player_fields(self, game: History) -> list[Json]:
        hands = hands_after(game, game.last) or [()] * len(game.seats)
        return [{"hand": hand} for hand in hands]

    def move_fields(self, game: History, index: int) -> Json:
        solved, move = solution.solution_for(game.rules), game.moves[index]
        square, hand = position_after(game, index)
        return {
            "chances": rounded(solved.chances(move.state, hands_after(game, index + 1))),
            "drawn": move.decision["drawn"],
            "best": solved.quickest(square, hand),
            "cost": round(solved.cost(square, hand, move.throw.dice[0]), 2),
        }

    # The admin panel

    move_heading = _("Hand")
    move_caption = _("Move %(number)d of %(last)d: %(name)s plays %(dice)s and ends on %(square)d.")
    export_headings = (_("Hand"), _("New face"), _("Quickest die"), _("Turns lost"))

    def move_details(self, game: History, index: int) -> Json:
        """The first call for a board waits while it is solved, which takes about a second."""
        return {"hand": _spelled(position_after(game, index)[1]), **self.move_fields(game, index)}

    def export_cells(self, details: Json) -> list[object]:
        return [details[name] for name in ("hand", "drawn", "best", "cost")]

    def facts(self, request: HttpRequest) -> list[tuple[str, str]]:
        skill = gettext("Sharp ones") if self.robots == "sharp" else gettext("Easy ones")
        return [(gettext("Robots"), skill)]

    def seat_facts(self, game: History, seat: Seat) -> list[tuple[str, str]]:
        hands = hands_after(game, game.last)
        return [(gettext("Hand"), _spelled(hands[seat.number - 1]))] if hands else []


def _spelled(hand: Sequence[int]) -> str:
    return " · ".join(map(str, hand))
