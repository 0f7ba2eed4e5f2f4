"""Tactics, in which the player chooses one of the three dice in their hand."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

from game.common.errors import RefusedError
from game.core.board import is_whole
from game.core.rules import Dice
from game.core.tactics import solution
from game.core.tactics.robots import ROBOTS, easy
from game.core.tactics.rules import HAND_SIZE, Hand, TacticsRules, next_hand
from game.play.kinds import Choice, Decision, Json, Kind, rounded
from game.play.refusals import ErrorCode

if TYPE_CHECKING:
    from game.play.records import Record


@dataclass(frozen=True)
class Tactics(Kind):
    """A move's die is the face that was played.

    Its decision has the face that was `drawn`, and the `hand` that the player was left with. The
    hand is stored so that a move need not replay the game, and `check` holds it to the dice.
    """

    name = "tactics"
    solved_boards = solution.solved_boards
    robot_slowness = 2

    dealt: tuple[Hand, ...]  # Each seat's first hand. It is empty until the game starts.
    robots: str  # A key of `ROBOTS`.

    def hands(self, game: "Record", after: int) -> list[Hand]:
        """Return each seat's hand after that many moves."""
        hands = list(self.dealt)
        for index in range(max(0, after - len(hands)), after):  # A round has each seat's last move.
            hands[game.history[index].throw.seat - 1] = tuple(_decision(game, index)["hand"])
        return hands

    def played_and_drawn(self, game: "Record") -> list[tuple[int, int]]:
        return [
            (throw.dice[0], _decision(game, index)["drawn"])
            for index, (_, throw) in enumerate(game.history)
        ]

    def decide(self, game: "Record", choice: Choice, thrown: Dice) -> tuple[Dice, Decision]:
        _, hand = self._position(game, game.last)
        if not (is_whole(choice.die) and choice.die in hand):
            raise RefusedError(ErrorCode.BAD_CHOICE)
        drawn = thrown[0]
        return (choice.die,), {"drawn": drawn, "hand": list(next_hand(hand, choice.die, drawn))}

    def robot_choice(self, game: "Record") -> Choice:
        is_stand_in = not game.seats[game.state.turn - 1].is_computer
        robot = easy if is_stand_in else ROBOTS[self.robots]
        return Choice(die=robot(self._solution(game), *self._position(game, game.last)))

    def check(self, game: "Record") -> None:
        if len(game.seats) == game.rules.seats and len(self.dealt) != game.rules.seats:
            raise ValueError("It was not dealt one hand for each seat")
        for index, (played, drawn) in enumerate(self.played_and_drawn(game)):
            _, hand = self._position(game, index)
            if list(next_hand(hand, played, drawn)) != _decision(game, index)["hand"]:
                raise ValueError(f"The hand after move {index + 1} does not fit its dice")

    def setup_fields(self) -> Json:
        return {"robots": self.robots}

    def rules_fields(self) -> Json:
        return {"kind": self.name, "hand": HAND_SIZE, "robots": self.robots}

    def opening_fields(self, game: "Record") -> Json:
        """The chances are null while the board is being solved, so that no new page waits."""
        solved = self.solved_boards.if_solved(game.rules)
        opening = solved and rounded(solved.chances(game.rules.start, self.dealt))
        return {"opening": opening, "dealt": self.dealt}

    def update_fields(self, game: "Record") -> Json:
        if game.turn is None:
            return {"destinations": []}
        square, hand = self._position(game, game.last)
        rules = cast(TacticsRules, game.rules)
        ends = [{"die": die, **rules.destination(square, die)._asdict()} for die in hand]
        return {"destinations": ends}

    def player_fields(self, game: "Record") -> list[Json]:
        hands = self.hands(game, game.last) or [()] * len(game.seats)
        return [{"hand": hand} for hand in hands]

    def move_fields(self, game: "Record", index: int) -> Json:
        solved, (state, throw) = self._solution(game), game.history[index]
        square, hand = self._position(game, index)
        return {
            "chances": rounded(solved.chances(state, self.hands(game, index + 1))),
            "drawn": _decision(game, index)["drawn"],
            "best": solved.quickest(square, hand),
            "cost": round(solved.cost(square, hand, throw.dice[0]), 2),
        }

    def _position(self, game: "Record", after: int) -> tuple[int, Hand]:
        """Return the square and the hand of whoever was on turn after that many moves."""
        state = game.history[after - 1].state if after else game.rules.start
        return state.square_of(state.turn), self.hands(game, after)[state.turn - 1]

    def _solution(self, game: "Record") -> solution.Solution:
        return solution.solved_boards.get(game.rules)


def _decision(game: "Record", index: int) -> Json:
    return game.decisions[index] or {}
