"""A set's cards, dealt beforehand. `static/js/offline/quiz.js` asks them."""

import random
from collections.abc import Iterable

from game.kinds.questions.kind import ROBOT_ACCURACY
from game.kinds.questions.progress import TURNS_UNTIL_A_MISS_RETURNS
from game.play.history import Json
from game.questions import display
from game.questions.options import Quiz


def deck(quiz: Quiz, deals: int) -> Json:
    """Deal each card several times, so that the wrong answers that it borrows vary.

    A card is its text, its right answers, its lists of options, and its other fields on the wire.
    Many cards share an answer, so they give its index in `answers`. Every card also has the
    fields in `shared`.
    """
    answers: dict[str, int] = {}
    chance = random.Random(0)  # noqa: S311  The file holds the answers anyway.

    def indexes(texts: Iterable[str]) -> list[int]:
        return [answers.setdefault(text, len(answers)) for text in texts]

    cards = []
    for index in range(len(quiz.questions)):
        dealt = [quiz.card(index, chance) for _ in range(deals)]
        card = dealt[0]
        different = {frozenset(one.options): indexes(one.options) for one in dealt}
        more = display.wire_fields(card.drawing) | ({"lettered": True} if card.is_lettered else {})
        cards.append([card.text, indexes(card.right), [*different.values()], more])
    return {
        "cards": cards,
        "answers": list(answers),
        "shared": {"languages": quiz.languages._asdict()} if any(quiz.languages) else {},
        "robotAccuracy": ROBOT_ACCURACY,
        "missReturnsAfter": TURNS_UNTIL_A_MISS_RETURNS,
    }
