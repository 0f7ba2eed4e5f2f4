"""The game with questions.

No question is stored until it has been answered. The one on turn follows from the game's secret
seed and its moves, so it is the same after a reload or a restart, and in every process.
"""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from typing import TYPE_CHECKING, Final

from game.common.errors import RefusedError
from game.core.board import is_whole
from game.core.quiz import Progress, question_order
from game.core.rules import Dice
from game.play.kinds import NO_CHOICE, Choice, Decision, Json, Kind
from game.play.refusals import ErrorCode
from game.questions.options import Card, Quiz

if TYPE_CHECKING:
    from game.play.records import Record

ROBOT_ACCURACY: Final = 0.75
ASKED_FIELDS: Final = ("text", "given", "right", "correct")

robot_chance: Final = random.SystemRandom()


@dataclass(frozen=True)
class Questions(Kind):
    """A move's decision has the `ASKED_FIELDS`, and `question`, which is its index in the deck."""

    name = "questions"
    robot_slowness = 6

    quiz: Quiz = field(compare=False, repr=False)
    seed: str = field(repr=False)  # In hexadecimal. It gives the answers away, so no page gets it.
    # For each seat, the `progress` that its player brought from the previous game of the series.
    earlier: Mapping[int, Json | None] = field(compare=False, repr=False)

    def card(self, game: "Record") -> Card:
        """Return the question for the seat on turn."""
        seat, size = game.state.turn, len(self.quiz.questions)
        # The order shows in play, so it takes only a hash of the seed.
        order_seed = int.from_bytes(sha256(self.seed.encode()).digest()[:8])
        order = question_order(size, order_seed, seat, game.rules.seats)
        previous = _asked(game, -1)["question"] if game.history else None
        index = self._progress(game, seat).next_question(order, size=size, previous=previous)
        return self.quiz.card(index, random.Random(f"{self.seed} {game.last}"))  # noqa: S311

    def decide(self, game: "Record", choice: Choice, thrown: Dice) -> tuple[Dice, Decision]:
        card, answer = self.card(game), choice.answer
        if not card.options and answer is None:
            given, is_correct = None, True
        elif is_whole(answer) and answer in range(len(card.options)):
            given = card.options[answer]
            is_correct = given in card.right
        else:
            raise RefusedError(ErrorCode.BAD_CHOICE)
        asked = {"text": card.text, "given": given, "right": [*card.right], "correct": is_correct}
        return thrown if is_correct else thrown[:1], {"question": card.question, **asked}

    def robot_choice(self, game: "Record") -> Choice:
        card = self.card(game)
        if not card.options:
            return NO_CHOICE
        is_right = robot_chance.random() < ROBOT_ACCURACY
        fitting = [option for option in card.options if (option in card.right) == is_right]
        return Choice(answer=card.options.index(robot_chance.choice(fitting or card.options)))

    def check(self, game: "Record") -> None:
        for index, (_, throw) in enumerate(game.history):
            asked = _asked(game, index)
            is_in_the_deck = asked["question"] in range(len(self.quiz.questions))
            if not is_in_the_deck or len(throw.dice) != (2 if asked["correct"] else 1):
                raise ValueError(f"The answer of move {index + 1} does not fit its deck or dice")

    def setup_fields(self) -> Json:
        return {"questions": self.quiz.questions}

    def progress(self, game: "Record", seat: int) -> Json:
        progress = self._progress(game, seat)
        return {"met": sorted(progress.met), "missed": list(progress.missed)}

    def rules_fields(self) -> Json:
        return {"kind": self.name}

    def update_fields(self, game: "Record") -> Json:
        if game.turn is None:
            return {}
        card = self.card(game)
        letters = {"lettered": True} if card.is_lettered else {}
        return {"question": {"text": card.text, "options": card.options, **letters}}

    def move_fields(self, game: "Record", index: int) -> Json:
        asked = {name: _asked(game, index)[name] for name in ASKED_FIELDS}
        return super().move_fields(game, index) | {"asked": asked}

    def answers_by(self, game: "Record", seat: int) -> list[Json]:
        """Return a player's own decisions, without a stand-in's and without prompts."""
        own = (
            _asked(game, index)
            for index, outcome in enumerate(game.history)
            if outcome.throw.seat == seat and not game.marks[index].by_stand_in
        )
        return [asked for asked in own if asked["given"] is not None]

    def _progress(self, game: "Record", seat: int) -> Progress:
        earlier = self.earlier.get(seat) or {"met": [], "missed": []}
        progress = Progress(set(earlier["met"]), dict.fromkeys(earlier["missed"], 0))
        size = len(self.quiz.questions)
        for index, outcome in enumerate(game.history):
            if outcome.throw.seat == seat:
                asked = _asked(game, index)
                # A stand-in's mistake is not the player's own, so it does not come back to them.
                is_missed = not (asked["correct"] or game.marks[index].by_stand_in)
                progress.note(
                    asked["question"], size=size, is_missed=is_missed, ends_turn=not outcome.again
                )
        return progress


def _asked(game: "Record", index: int) -> Json:
    return game.decisions[index] or {}
